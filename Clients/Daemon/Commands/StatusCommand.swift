import CercaCommands
import CercaDaemonAPI
import CercaLocation

enum StatusCommand {
    /// The daemon's status, with `location` beside its fields.
    private struct Report: Encodable {
        let tracing: DaemonStatus
        let location: LocationStatus?

        func encode(to encoder: any Encoder) throws {
            try tracing.encode(to: encoder)
            var fields = encoder.container(keyedBy: Field.self)
            try fields.encodeIfPresent(location, forKey: .location)
        }
    }

    private enum Field: CodingKey {
        case location
    }

    static let command = Command(
        "status", "Say whether tracing works, and whether there was an exposure.", options: DaemonFlags.storeOptions
    ) { invocation in
        let flags = try DaemonFlags(invocation)
        let status = try await flags.call { try await $0.status() }
        let location = try await flags.location.status()
        let text = status.text + (location.map { "\n\n" + TextTable.render($0.rows) } ?? "")
        try invocation.finish(Report(tracing: status, location: location), text: text)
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
