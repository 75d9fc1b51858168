import CercaAccountsAPI
import CercaBase
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct ChatTests {
    @Test(arguments: Engine.allCases)
    func `conversations show the last message and what is unread, and history comes in pages`(engine: Engine)
        async throws
    {
        let team = try await ChatSite(engine)
        let (ada, mo, noa) = (team.ada, team.mo, team.noa)
        for number in 1...52 { try await team.send("\(number)", from: mo, to: noa) }
        try await team.send("To all", from: ada, to: nil)
        try await team.send("Mine", from: noa, to: ada)

        let list = try await noa.conversations()
        #expect(list.items.map(\.name) == ["Field team", "Ada Admin", "Mo Member"])
        #expect(list.items.map(\.lastMessage?.text) == ["To all", "Mine", "52"])
        #expect(list.items.map(\.unread) == [1, 0, 52])
        #expect(list.unread == 53)
        #expect(try await noa.visitor.get("/tracking").text.contains(#"<span class="figure">53</span>"#))
        #expect(try await noa.conversations("?q=memb").items.map(\.member) == [mo.id])
        let contacts: Slice<ChatContact> = try await noa.visitor.json("/tracking/api/chat/contacts?q=ADA")
        #expect(contacts.items == [ChatContact(id: ada.id, name: "Ada Admin", isAdministrator: true)])

        let latest: ChatHistory = try await noa.visitor.json(mo.chatPath)
        let first = try #require(latest.messages.first)
        let earlier: ChatHistory = try await noa.visitor.json("\(mo.chatPath)?before=\(first.id)")
        #expect((earlier.messages + latest.messages).map(\.text) == (1...52).map(String.init))
        #expect(latest.hasEarlier && !earlier.hasEarlier)

        for id in [first.id, first.id - 1] {
            let mark: ReadMark = try await noa.visitor.json(mo.chatPath + "/read", NewReadMark(upTo: id))
            #expect(mark.upTo == first.id)
        }
        #expect(try await noa.conversations().unread == 50)
        #expect(try await mo.conversations().items.last?.partnerReadUpTo == first.id)

        // A mark past the end does not cover what comes later.
        try await team.chat.markRead(upTo: .max, with: .member(mo.id), as: noa.member)
        try await team.send("53", from: mo, to: noa)
        #expect(try await noa.conversations().items.map(\.unread) == [1, 1, 0])
    }

    @Test(arguments: Engine.allCases)
    func `unread messages are counted among the newest two thousand`(engine: Engine) async throws {
        let team = try await ChatSite(engine)
        try await team.send("Old", from: team.mo, to: nil)
        let own = try await team.send("Mine", from: team.ada, to: nil)
        try await team.site.tracking.database.write {
            try $0.execute(
                """
                WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 1998)
                INSERT INTO chat_messages (thread, sender_id, client_id, text, sent_at)
                SELECT thread, sender_id, 'copy' || n, text, sent_at - 120000
                FROM chat_messages, copies WHERE id = \(own.id)
                """)
        }
        #expect(try await team.ada.conversations().unread == 1)
        try await team.send("One more", from: team.ada, to: nil)
        #expect(try await team.ada.conversations().unread == 0)
        #expect(try await team.noa.conversations().unread == 1000)
    }

    @Test(arguments: Engine.allCases)
    func `nobody reads another's chat, and nothing crosses between networks`(engine: Engine) async throws {
        let team = try await ChatSite(engine)
        let outsider = try await team.site.administrator("Otto Other", network: "Buses")
        let superuser = try await team.site.site.visitor(.trackingSuperuser)
        let (inside, outside) = try await (team.follow(as: team.ada), team.follow(as: outsider))
        try await team.send("Private", from: team.mo, to: team.noa)
        try await team.send("Ours", from: team.mo, to: nil)
        try await team.send("Theirs", from: outsider, to: nil)
        try await team.send("Last", from: team.mo, to: team.ada)

        #expect(try await inside.messages(once: 2).map(\.text).sorted() == ["Last", "Ours"])
        #expect(try await outside.messages(once: 1).map(\.text) == ["Theirs"])
        #expect(try await team.ada.visitor.json(team.noa.chatPath, as: ChatHistory.self).messages.isEmpty)
        #expect(try await outsider.conversations().items.map(\.lastMessage?.text) == ["Theirs"])
        #expect(
            try await outsider.visitor.json("/tracking/api/chat/contacts", as: Slice<ChatContact>.self).items.isEmpty)
        #expect(try await superuser.call(team.mo.chatPath).status == .forbidden)

        let (path, draft) = (team.mo.chatPath, NewChatMessage(clientID: "a", text: "Hello"))
        for visitor in [outsider.visitor, team.mo.visitor] {
            #expect(try await visitor.call(path).status == .notFound)
            #expect(try await visitor.call(path + "/messages", draft).status == .notFound)
            #expect(try await visitor.call(path + "/read", NewReadMark(upTo: 1)).status == .notFound)
        }
    }

    @Test(arguments: Engine.allCases)
    func `racing resends make one message, and everyone sees one order`(engine: Engine) async throws {
        let team = try await ChatSite(engine)
        let people = [team.ada, team.mo, team.noa]
        let followers = try await [team.follow(as: team.ada), team.follow(as: team.noa)]
        let replies = try await concurrently(48) { index in
            let draft = NewChatMessage(clientID: "n\(index / 4)", text: "\(index / 4)")
            return try await team.chat.send(draft, to: .network, as: people[index / 4 % 3].member)
        }
        let stored = try await team.chat.history(with: .network, as: team.mo.member).messages
        #expect(stored.count == 12)
        #expect(Set(replies) == Set(stored))
        for follower in followers { #expect(try await follower.messages(once: 12) == stored) }
    }

    @Test(arguments: Engine.allCases)
    func `a reconnect gets exactly what was missed, and the sender sees it read`(engine: Engine) async throws {
        let team = try await ChatSite(engine)
        let (sender, first) = try await (team.follow(as: team.mo), team.follow(as: team.noa))
        try await team.send("1", from: team.mo, to: team.noa)
        try await first.wait(for: "message")
        first.task.cancel()
        let cursor = first.heard.current.compactMap(\.id).last
        for text in ["2", "3"] { try await team.send(text, from: team.mo, to: team.noa) }

        let second = try await team.follow(as: team.noa, after: cursor)
        let last = try await team.send("4", from: team.mo, to: team.noa)
        #expect(try await second.messages(once: 3).map(\.text) == ["2", "3", "4"])
        let mark = try await team.chat.markRead(upTo: last.id, with: .member(team.mo.id), as: team.noa.member)
        try await sender.wait(for: "read")
        #expect(try sender.events("read", as: ReadMark.self) == [mark])
    }

    @Test(arguments: Engine.allCases)
    func `removal ends the stream and leaves none of their words, even those being sent`(engine: Engine) async throws {
        let team = try await ChatSite(engine)
        try await team.send("secret answer", from: team.noa, to: team.mo)
        try await team.send("secret post", from: team.mo, to: nil)
        try await team.send("Kept", from: team.noa, to: nil)
        let (leaving, staying) = try await (team.follow(as: team.mo), team.follow(as: team.noa))
        _ = try await concurrently(12) { index in
            if index == 4 {
                try await Members(team.site.tracking).remove(
                    team.mo.id, from: team.mo.member.networkID, by: .member(team.ada.member))
            } else {
                _ = try? await team.send("secret race", from: team.mo, to: index % 2 == 0 ? team.ada : nil)
            }
        }
        try await leaving.wait(for: "end")
        try await waitUntil { staying.heard.current.contains { $0.name == "erased" || $0.name == "reload" } }
        #expect(try await team.noa.conversations().items.map(\.lastMessage?.text) == ["Kept"])
        for source: SQL in ["chat_messages WHERE text LIKE 'secret%'", "live_events WHERE data LIKE '%secret%'"] {
            #expect(try await team.count(source) == 0)
        }
    }

    @Test(arguments: Engine.allCases)
    func `limits are kept, and old messages go with their events`(engine: Engine) async throws {
        let team = try await ChatSite(engine, flags: ["--chat-rate", "2", "--chat-retention", "1d"])
        func status(_ id: String, _ text: String) async throws -> HTTPStatus {
            try await team.mo.visitor.call(team.noa.chatPath + "/messages", NewChatMessage(clientID: id, text: text))
                .status
        }
        let longest = String(repeating: "🚑", count: NewChatMessage.textLimit)
        for (id, text) in [
            ("", "a"), ("a b", "a"), ("a", " \n"), ("a", longest + "!"), ("a", "a\0"), ("a", "\u{1B}[2J"),
        ] {
            #expect(try await status(id, text) == .badRequest)
        }
        #expect(try await status("a", longest) == .ok)
        #expect(try await status("a", "Other") == .conflict)
        #expect(try await status("b", "Two") == .ok)
        #expect(try await status("c", "Three") == .tooManyRequests)
        #expect(try await status("b", "Two") == .ok)
        team.site.clock.advance(by: .minutes(1))
        #expect(try await status("c", "Three") == .ok)

        for (wait, left) in [(Duration.days(1) - .minutes(1), 1), (.minutes(1), 0)] {
            team.site.clock.advance(by: wait)
            for job in ["tracking-retention", "tracking-live"] { try await team.run(job) }
            #expect(try await team.count("chat_messages") == left)
            #expect(try await team.count("chat_marks") == left * 2)
            #expect(try await team.count("live_events WHERE name = 'message'") == left * 2)
        }
    }

    @Test func `plain forms send once, mark as read, and keep text as text`() async throws {
        let team = try await ChatSite(.sqlite)
        let (toMo, toNoa) = ("/tracking/chat/\(team.mo.id)", "/tracking/chat/\(team.noa.id)")
        for _ in 1...2 {
            #expect(try await team.mo.visitor.post(toNoa, ["clientID": "a", "text": "<b>Hi</b>"]).location == toNoa)
        }
        for path in [toMo, "/tracking/chat"] {
            let page = try await team.noa.visitor.get(path).text
            #expect(page.ranges(of: "&lt;b&gt;Hi").count == 1 && !page.contains("<b>Hi"))
        }
        let id = try #require(await team.noa.conversations().items.last?.lastMessage?.id)
        #expect(try await team.noa.visitor.post(toMo + "/read", ["upTo": String(id)]).location == toMo)
        #expect(try await team.mo.visitor.get(toNoa).text.contains(#"<span class="chat-state">Read</span>"#))
    }
}
