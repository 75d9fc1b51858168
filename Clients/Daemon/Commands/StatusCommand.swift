import CercaCommands
import CercaDaemonAPI

enum StatusCommand {
    static let command = Command(
        "status", "Say whether tracing works, and whether there was an exposure.", options: DaemonFlags.storeOptions
    ) { invocation in
        let status = try await DaemonFlags(invocation).call { try await $0.status() }
        try invocation.finish(status, text: status.text)
    }
}

extension DaemonStatus {
    var text: String {
        let days = exposures.map(\.day.description).joined(separator: ", ")
        let rows = [
            ["State", state == .exposed ? "EXPOSED on \(days)" : state.rawValue],
            ["Authority", authority?.text ?? "none"],
            ["Tracing", !tracing ? "off" : active ? "on" : "on, but not working"],
            ["Kept", "\(sightings.counting("sighting")), \(contacts.counting("contact"))"],
            ["Last sync", lastSync?.description ?? "never"],
        ]
        return TextTable.render(rows + problems.map { ["Problem", $0.description] })
    }
}

extension DaemonStatus.Authority {
    var text: String { "\(name) at \(url), using \(self.protocol)".trimmed }
}
