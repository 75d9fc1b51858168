import CercaAccounts
import CercaBase
import CercaOutbox
import CercaStorage
import CercaTracking
import CercaTrackingAPI

/// A member with an account and a token of their own.
struct SignedInMember: Sendable {
    /// A browser's, in case the server keeps any of them.
    private static let browserHeaders = [
        "Accept: text/event-stream", "Accept-Encoding: gzip, deflate, br, zstd",
        "Accept-Language: es-EC,es;q=0.9,en;q=0.8",
        "Cache-Control: no-cache", "Referer: https://cerca.example.org/tracking/chat/network",
        "Sec-Fetch-Dest: empty", "Sec-Fetch-Mode: cors", "Sec-Fetch-Site: same-origin",
        "User-Agent: Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0",
    ]

    let id: Int
    private let authorization: String

    /// The members of a new network.
    static func network(of count: Int, on tracking: Tracking) async throws -> [SignedInMember] {
        let accounts = try await tracking.context.accounts()
        let new = NewNetwork(
            settings: NetworkSettings(name: "Readers", intervalSeconds: 30),
            administrator: Profile(name: "Coordinator", email: "coordinator@example.org"))
        let network = try await Networks(tracking).create(new, by: "bench").member.networkID
        var members: [SignedInMember] = []
        for batch in Array(1...count).batches(of: 100) {
            members += try await withThrowingTaskGroup(of: SignedInMember.self) { group in
                for number in batch {
                    group.addTask { try await SignedInMember(number, in: network, on: tracking, accounts: accounts) }
                }
                return try await group.reduce(into: []) { $0.append($1) }
            }
        }
        return members
    }

    private init(_ number: Int, in network: Int, on tracking: Tracking, accounts: Accounts) async throws {
        guard let email = MailAddress("reader\(number)@example.org") else { throw Failure("that is no address") }
        let name = "Reader \(number)"
        let account = try await accounts.reserve(
            email, name: name, language: .english, roles: [Role.networkMember.id], until: tracking.now + .days(1),
            by: .operatorShell)
        let token = try await accounts.makeToken(
            for: account.id, name: "bench", service: TrackingService.name, lasting: .days(1), by: .operatorShell)
        authorization = "Authorization: Bearer \(token)"
        id = try await tracking.database.write {
            try $0.value(
                """
                INSERT INTO members (network_id, name, email, language, words, is_administrator, account_id, invited_at)
                VALUES (\(network), \(name), \(email.description), 'en', \(name.lowercased()), FALSE, \(account.id),
                \(tracking.now)) RETURNING id
                """)
        }
    }

    /// Asks for the stream of their chats, and does not wait for the answer.
    func follow(port: UInt16, receiveBuffer: Int32? = nil) throws -> LoadSocket {
        let socket = try LoadSocket(port: port, receiveBuffer: receiveBuffer)
        try socket.send(LoadSocket.request("/tracking/api/chat/live", headers: [authorization] + Self.browserHeaders))
        return socket
    }

    /// One after another. `partner` is a member's id, or `network`.
    func send(_ texts: [String], to partner: String, port: UInt16) throws {
        let requests = try texts.map { text in
            LoadSocket.request(
                "/tracking/api/chat/conversations/\(partner)/messages",
                headers: [authorization, "Content-Type: application/json"],
                body: try JSON.encode(NewChatMessage(clientID: RandomSource.secure.bytes(8).hex, text: text)).text)
        }
        let statuses = try Load(requests, connections: 1, port: port).statuses
        guard statuses == [200: texts.count] else {
            throw Failure("a message was refused; the replies by status were \(statuses)")
        }
    }
}
