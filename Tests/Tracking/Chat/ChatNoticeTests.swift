import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPush
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct ChatNoticeTests {
    private struct Note: Decodable {
        let title, message: String
    }

    @Test(arguments: Engine.allCases)
    func `whoever has not read a message is notified once, and its sender never`(engine: Engine) async throws {
        let received = Locked<[String]>([])
        var routes = Routes()
        routes.post("", as: .anyone, bodyLimit: 4096) { request in
            let note = try JSON.decode(Note.self, from: request.body)
            received.withLock { $0.append("\(note.title): \(note.message)") }
            return Response(.ok)
        }
        let ntfy = try HTTPServer(routes, on: .loopback())
        let team = try await ChatSite(engine, flags: ["--ntfy-url", ntfy.url])
        for person in [team.ada, team.mo, team.noa] {
            _ = try await team.site.tracking.push.addTopic(for: person.member.key, in: .english)
        }
        func queue() async throws {
            team.site.clock.advance(by: ChatNotices.delay)
            try await team.run("tracking-chat-notices")
        }
        func delivered() async throws -> [String] {
            received.withLock { $0 = [] }
            try await team.run("tracking-push")
            return withExtendedLifetime(ntfy) { received.current }
        }

        for text in ["First", "Second\n" + String(repeating: "x", count: 200)] {
            try await team.send(text, from: team.mo, to: team.noa)
            try await queue()
        }
        #expect(try await delivered() == ["Mo Member: Second " + String(repeating: "x", count: 73) + "…"])

        let seen = try await team.send("Seen at once", from: team.mo, to: team.noa)
        try await team.chat.markRead(upTo: seen.id, with: .member(team.mo.id), as: team.noa.member)
        try await queue()
        #expect(try await delivered().isEmpty)

        let post = try await team.send("To all", from: team.mo, to: nil)
        try await queue()
        try await team.chat.markRead(upTo: post.id, with: .network, as: team.noa.member)
        #expect(try await delivered() == ["Mo Member · Field team: To all"])

        try await team.send("Leaving", from: team.mo, to: nil)
        try await team.send("Leaving", from: team.mo, to: team.noa)
        try await queue()
        try await Members(team.site.tracking).remove(team.mo.id, from: team.mo.member.networkID, by: .operatorShell)
        #expect(try await delivered().isEmpty)
    }

    @Test(arguments: Engine.allCases)
    func `a large channel is notified in batches, apart from sending`(engine: Engine) async throws {
        let team = try await ChatSite(engine)
        let (network, size) = (team.ada.member.networkID, ChatNotices.batchSize + 50)
        try await team.site.tracking.database.write { transaction in
            for name in (1...size).map({ "person\($0)@example.org" }) {
                try transaction.execute(
                    """
                    INSERT INTO members (network_id, name, email, language, words, is_administrator, account_id, invited_at)
                    VALUES (\(network), \(name), \(name), 'en', \(name), FALSE, \(name), 0)
                    """)
            }
            try transaction.execute(
                """
                INSERT INTO push_subscriptions
                (id, recipient, sealed, server, language, created_at, used_at, failures, next_attempt)
                SELECT email, CAST(id AS TEXT), \([UInt8(0)]), '', 'en', 0, 0, 0, 0 FROM members
                """)
        }
        for text in ["One", "Two"] { try await team.send(text, from: team.mo, to: nil) }
        try await team.run("tracking-chat-notices")
        #expect(try await team.count("push_messages") == 0)
        team.site.clock.advance(by: ChatNotices.delay)
        try await team.run("tracking-chat-notices")
        #expect(try await team.count("push_messages") == size + 2)
        #expect(try await team.count("chat_notices") == 0)
    }
}
