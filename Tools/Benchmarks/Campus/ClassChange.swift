import CercaAccounts
import CercaBase
import CercaCampus
import CercaOutbox
import CercaStorage

/// A crowd that checks in at one moment.
struct ClassChange: Encodable {
    let checkIns: Int
    let seconds: Double
    let longestWaitSeconds: Double
    let serverPeakBytes: Int

    /// They are the first people of a `Population`, and fill its first rooms.
    init(of count: Int, on campus: Campus, flags: [String]) async throws {
        let accounts = try await campus.context.accounts()
        var requests: [[UInt8]] = []
        for batch in Array(1...count).batches(of: 100) {
            requests += try await withThrowingTaskGroup(of: [UInt8].self) { group in
                for number in batch {
                    group.addTask { try await Self.request(of: number, on: campus, accounts: accounts) }
                }
                return try await group.reduce(into: []) { $0.append($1) }
            }
        }
        let (load, peak) = try await ChildServer.serve("cerca-campus", flags: flags) { server in
            try (Load(requests, connections: count, port: server.port), server.peakBytes)
        }
        let stored: Int = try await campus.database.read {
            try $0.value("SELECT count(*) FROM stays WHERE source <> 'import'")
        }
        guard load.statuses == [200: count], stored == count else {
            throw Failure("of \(count) check-ins \(stored) were stored; the replies by status were \(load.statuses)")
        }
        (checkIns, seconds, longestWaitSeconds, serverPeakBytes) = (count, load.seconds, load.longestWait, peak)
    }

    var text: String {
        "All \(checkIns.grouped) check-ins sent at once were stored, in \(seconds.rounded) s. "
            + "The server's peak was \(serverPeakBytes / 1_000_000) MB."
    }

    private static func request(of number: Int, on campus: Campus, accounts: Accounts) async throws -> [UInt8] {
        guard let email = MailAddress("person\(number)@example.org") else { throw Failure("that is no address") }
        let account = try await accounts.reserve(
            email, name: "Person \(number)", language: .english, roles: [Role.campusMember.id], until: campus.now,
            by: .operatorShell)
        let token = try await accounts.makeToken(
            for: account.id, name: "bench", service: "campus", lasting: .days(1), by: .operatorShell)
        _ = try await People(campus).person(of: account)
        let code = try await Rooms(campus).posterCode(of: (number - 1) / Population.roomSize + 1)
        return LoadSocket.request(
            "/campus/api/me/check-in", headers: ["Authorization: Bearer \(token)", "Content-Type: application/json"],
            body: #"{"code": "\#(code)"}"#)
    }
}
