import CercaHTTPTypes

extension DaemonEvent {
    private struct Day: Codable {
        let day: UTCDay
    }

    /// Nil for an event that this version does not know.
    init?(_ event: ServerEvent) {
        let data = Array(event.data.utf8)
        switch event.name {
        case "status":
            guard let status = try? JSON.decode(DaemonStatus.self, from: data) else { return nil }
            self = .status(status)
        case "exposed":
            guard let exposure = try? JSON.decode(Day.self, from: data) else { return nil }
            self = .exposed(exposure.day)
        case "reported": self = .reported
        default: return nil
        }
    }

    package func serverEvent() throws -> ServerEvent {
        switch self {
        case .status(let status): ServerEvent(name: "status", data: try JSON.encode(status).text)
        case .exposed(let day): ServerEvent(name: "exposed", data: try JSON.encode(Day(day: day)).text)
        case .reported: ServerEvent(name: "reported", data: "{}")
        }
    }
}
