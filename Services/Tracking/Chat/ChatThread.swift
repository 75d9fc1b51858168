import CercaTrackingAPI

/// A conversation, named from one member's side. There is no way to name one that they are not in.
struct ChatThread: Sendable {
    let member: Member
    let partner: ChatPartner

    init(of member: Member, with partner: ChatPartner) {
        self.member = member
        self.partner = partner
    }

    /// The same from either side.
    var key: String {
        guard let other = partner.memberID else { return "network \(member.networkID)" }
        return "\(min(member.id, other)) \(max(member.id, other))"
    }

    /// Of its notifications.
    var topic: String { "chat " + key }

    /// Where its messages are published.
    var streams: [String] {
        guard let other = partner.memberID else { return [Self.stream(ofNetwork: member.networkID)] }
        return [member.id, other].map(Self.stream(ofMember:))
    }

    static func stream(ofMember id: Int) -> String { "chat member \(id)" }

    static func stream(ofNetwork id: Int) -> String { "chat network \(id)" }

    static func streams(followedBy member: Member) -> [String] {
        [stream(ofMember: member.id), stream(ofNetwork: member.networkID)]
    }
}

extension ChatPartner {
    /// Of the conversation's page.
    var path: String { "\(Places.chat.path)/\(self)" }
}
