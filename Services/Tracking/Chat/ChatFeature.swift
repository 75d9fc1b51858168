import CercaAccounts
import CercaAssets
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// Messages between two members, and a channel for the whole network.
struct ChatFeature: Feature {
    // A day is as long as live events last, so none outlives its message.
    private static let retentionOption = Option(
        "chat-retention", .duration(.days(1) ... .days(3650)), default: .days(90), "How long chat messages are kept."
    ).setting
    private static let rateOption = Option(
        "chat-rate", .integer(1...100_000), default: Chat.usualRate, "How many messages a member may send in a minute."
    ).setting

    static let options = [retentionOption.spec, rateOption.spec]
    static let migrations = [Chat.migration]
    static let assets = AssetFolder(Assets.chat, at: "tracking/assets/chat")

    private let chat: Chat
    private let retention: Duration

    init(_ tracking: Tracking, invocation: Invocation) throws {
        chat = Chat(tracking, rate: try invocation[Self.rateOption])
        retention = try invocation[Self.retentionOption]
    }

    var routes: Routes { Self.assets.routes }

    var jobs: [Job] {
        let notices = ChatNotices(tracking: chat.tracking)
        return [Job("tracking-chat-notices", every: .seconds(1)) { try await notices.sendDue() }]
    }

    func addPages(to routes: inout SiteRoutes) {
        ChatRoutes(chat: chat, site: routes.site).add(to: &routes)
        ChatListPages(chat: chat, retention: retention).add(to: &routes)
        ConversationPage(chat: chat).add(to: &routes)
    }

    func homeCard(for membership: Membership) async throws -> HTML {
        try await ChatListPages(chat: chat, retention: retention).card(for: membership.member)
    }

    func removeExpired(in transaction: Transaction) throws {
        let cutoff = chat.tracking.now - retention
        try transaction.execute("DELETE FROM chat_messages WHERE sent_at <= \(cutoff)")
        try transaction.execute("DELETE FROM chat_marks WHERE active_at <= \(cutoff)")
    }

    /// Their rows go with the member's. This deletes the copies of them in live events and waiting notifications.
    /// The removal holds the network's chat for itself.
    static func removing(_ member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        guard !member.isPending else { return }
        var partners = try transaction.values(
            "SELECT partner_id FROM chat_marks WHERE member_id = \(member.id) AND partner_id IS NOT NULL", as: Int.self
        ).map(ChatPartner.member)
        let posts = try transaction.rows(
            "SELECT id FROM chat_messages WHERE sender_id = \(member.id) AND recipient_id IS NULL LIMIT 1")
        if !posts.isEmpty { partners.append(.network) }

        let threads = partners.map { ChatThread(of: member, with: $0) }
        for thread in threads { try tracking.push.cancel(topic: thread.topic, in: transaction) }
        for stream in Set(threads.flatMap(\.streams)) { try tracking.live.erase(stream, in: transaction) }
        try tracking.live.publish(
            "erased", ChatErasure(member: member.id), to: [ChatThread.stream(ofNetwork: member.networkID)],
            in: transaction)
    }
}
