import CercaCommands
import CercaStorage

extension LocalTime {
    /// A site with an HTTPS address is taken to be in real use, where the zone should have been chosen.
    package func examine(against store: Database, publicURL: String?) async throws -> Finding {
        let served = try await store.read { try $0.values("SELECT name FROM time_zone", as: String.self).first }
        if let served, served != name {
            let detail = "the settings say \(name), but the service last started in \(served); restart it"
            return Finding("time zone", isHealthy: false, detail)
        }
        if served == nil, publicURL?.hasPrefix("https:") == true {
            return Finding(
                "time zone", isHealthy: false, "none was chosen, so days end at UTC's midnight; set --time-zone")
        }
        return Finding("time zone", isHealthy: true, "\(name) (\(title))")
    }
}
