import CercaAccounts
import CercaAccountsAPI
import CercaHTTPServer
import CercaPages
import CercaTrackingAPI

struct ChatRoutes {
    let chat: Chat
    let site: Site

    func add(to routes: inout SiteRoutes) {
        let (root, one) = ("tracking/api/chat/", "tracking/api/chat/conversations/:with")
        routes.getJSON(root + "contacts", "Whom the caller can write to.", as: .members, query: Listing.query) {
            visit in
            Slice(try await chat.contacts(visit.listing, of: caller(visit)), size: visit.listing.size)
        }
        routes.getJSON(root + "conversations", "The caller's conversations.", as: .members, query: Listing.query) {
            try await chat.conversations($0.listing, of: caller($0))
        }
        routes.getJSON(
            one, "The latest messages with a member, by their id, or in the channel, as `network`.", as: .members,
            query: ["before": "A message's id, to get the page before it."]
        ) { visit in
            try await chat.history(with: visit.chatPartner, before: visit.chatPageEnd, as: caller(visit))
        }
        routes.postJSON(
            one + "/messages", "Send a message. The same clientID again gives the same message.", as: .members,
            taking: NewChatMessage.self
        ) { visit, draft in
            try await chat.send(draft, to: visit.chatPartner, as: caller(visit))
        }
        routes.postJSON(one + "/read", "Mark messages as read.", as: .members, taking: NewReadMark.self) {
            visit, mark in
            try await chat.markRead(upTo: mark.upTo, with: visit.chatPartner, as: caller(visit))
        }
        routes.describe(
            "GET", root + "live", "Follow the caller's conversations: the events message, read and erased.",
            as: .members,
            query: ["after": "A cursor, or the last event's id."], reply: .bytes("text/event-stream"))
        let signIns = SignInCheck(site)
        routes.get(root + "live", as: .members) { try await follow($0, while: signIns.following($0)) }
    }

    private func caller(_ visit: Visit) async throws -> Member { try await chat.tracking.membership(of: visit).member }

    private func follow(_ visit: Visit, while isSignedIn: @escaping @Sendable () async throws -> Bool) async throws
        -> Response
    {
        let member = try await caller(visit)
        // The closure lasts as long as the stream, so it holds as little as it can.
        let (database, id) = (chat.tracking.database, member.id)
        return try await chat.tracking.live.follow(
            visit.request, as: member.key, streams: ChatThread.streams(followedBy: member)
        ) {
            guard try await isSignedIn() else { return false }
            return try await database.read { try $0.member(id) != nil }
        }
    }
}

extension Visit {
    var chatPartner: ChatPartner {
        get throws {
            guard let partner = ChatPartner(parameter("with")) else { throw Mistake.notFound }
            return partner
        }
    }

    var chatPageEnd: Int? {
        get throws {
            guard let text = query["before"] else { return nil }
            guard let id = Int(text) else { throw ChatWords.badPage }
            return id
        }
    }
}
