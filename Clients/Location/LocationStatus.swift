import CercaBase

/// How the sharing of this machine's position is going. It holds neither a position nor the token.
package struct LocationStatus: Hashable, Encodable, Sendable {
    package let server: String
    /// Whether some process is reading gpsd and sending.
    package let running: Bool
    package let intervalSeconds: Int
    /// Points that wait to be sent.
    package let queued: Int
    /// Points that were lost because the queue was full, or they had waited too long.
    package let dropped: Int
    package let lastPosition: Instant?
    package let lastSent: Instant?
    package let receiverProblem: String?
    package let serverProblem: String?

    static let notRunning = "nothing is sending; start cercad serve, or cercad location run"

    /// For a table in a terminal.
    package var rows: [[String]] {
        let waiting = "\(queued.counting("position")) waiting" + (dropped > 0 ? ", \(dropped.grouped) dropped" : "")
        let problems = [running ? nil : Self.notRunning, receiverProblem, serverProblem].compactMap { $0 }
        return [
            ["Location", "shared with \(server) every \(intervalSeconds) s"],
            ["Last position", lastPosition?.description ?? "never"],
            ["Last sent", "\(lastSent?.description ?? "never"); \(waiting)"],
        ] + problems.map { ["Problem", $0] }
    }
}
