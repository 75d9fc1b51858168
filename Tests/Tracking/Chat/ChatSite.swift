import CercaBase
import CercaHTTPClient
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI

@testable import CercaTracking

/// A network of an administrator and two members.
struct ChatSite: Sendable {
    typealias Person = TrackingSite.Person

    let site: TrackingSite
    let ada: Person
    let mo: Person
    let noa: Person

    init(_ engine: Engine, flags: [String] = []) async throws {
        site = try await TrackingSite(engine, flags: flags)
        ada = try await site.administrator()
        mo = try await site.member(of: ada)
        noa = try await site.member("Noa Nurse", of: ada)
    }

    var chat: Chat { Chat(site.tracking, rate: 1000) }

    @discardableResult
    func send(_ text: String, from person: Person, to other: Person?) async throws -> ChatMessage {
        let draft = NewChatMessage(clientID: "id-\(UInt64.random(in: 0 ... .max))", text: text)
        return try await chat.send(draft, to: ChatPartner(memberID: other?.id), as: person.member)
    }

    func run(_ job: String) async throws {
        for each in site.service.jobs where each.name == job { try await each.run() }
    }

    func count(_ source: SQL) async throws -> Int {
        try await site.tracking.database.read { try $0.value("SELECT count(*) FROM \(source)") }
    }

    /// Returns once the stream is open.
    func follow(as person: Person, after cursor: String? = nil) async throws -> ChatFollower {
        var request = try HTTPClient.Request(ServerURL(site.site.server.url), "tracking/api/chat/live")
        request.headers["Cookie"] = person.visitor.cookies.current.map { "\($0.key)=\($0.value)" }.joined(
            separator: "; ")
        request.headers["Last-Event-ID"] = cursor
        let follower = ChatFollower(request)
        try await follower.wait(for: "ready")
        return follower
    }
}

extension TrackingSite.Person {
    /// Of the conversation with this person.
    var chatPath: String { "/tracking/api/chat/conversations/\(id)" }

    func conversations(_ query: String = "") async throws -> ConversationList {
        try await visitor.json("/tracking/api/chat/conversations" + query)
    }
}

final class ChatFollower: Sendable {
    let heard = Locked<[ServerEvent]>([])
    let task: Task<Void, any Error>

    init(_ request: HTTPClient.Request) {
        task = Task { [heard] in
            try await HTTPClient().listen(request) { event in heard.withLock { $0.append(event) } }
        }
    }

    deinit { task.cancel() }

    func events<Value: Decodable>(_ name: String, as _: Value.Type) throws -> [Value] {
        try heard.current.filter { $0.name == name }.map { try JSON.decode(Value.self, from: Array($0.data.utf8)) }
    }

    func messages(once count: Int) async throws -> [ChatMessage] {
        try await wait(for: "message", count: count)
        return try events("message", as: ChatMessage.self)
    }

    func wait(for name: String, count: Int = 1) async throws {
        try await waitUntil { heard.current.count { $0.name == name } >= count }
    }
}
