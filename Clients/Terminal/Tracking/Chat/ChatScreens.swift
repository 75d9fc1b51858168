import CercaText
import CercaTrackingAPI

/// The ways into a conversation.
@MainActor
struct ChatScreens {
    private typealias Words = ChatWords

    let session: ServiceSession
    let me: Member
    let outbox: ChatOutbox

    /// Has a page read again whenever something happens in the member's chats.
    static func followingChat(_ page: ServicePage, in session: ServiceSession) -> ServicePage {
        page.companion = { await follow($0, in: session) }
        return page
    }

    private static func follow(_ page: ServicePage, in session: ServiceSession) async {
        var pause = ChatRoom.retryInterval
        while let client = session.client, !Task.isCancelled {
            for await _ in client.tracking.chatEvents(after: nil) {
                pause = ChatRoom.retryInterval
                await session.read(page)
            }
            guard (try? await Task.sleep(for: pause)) != nil else { return }
            pause = min(pause * 2, .seconds(15))
            await session.read(page)
        }
    }

    func showConversations() {
        let list = PagedList<Conversation>(Words.title, in: session, empty: Words.noMessages) { client, part in
            let list = try await client.tracking.conversations(part)
            return (list.items, list.hasMore)
        } row: { conversation in
            .init(
                label: Words.name(of: conversation), summary: summary(of: conversation),
                tone: conversation.unread > 0 ? .warning : .neutral
            ) { open(conversation.partner) }
        }
        list.buttons = [Action("c", Words.contacts, run: showContacts)]
        session.open(Self.followingChat(list.page, in: session))
    }

    func showContacts() {
        let list = PagedList<ChatContact>(Words.contacts, in: session, empty: TrackingWords.nobodyElse) {
            client, part in
            let slice = try await client.tracking.contacts(part)
            return (slice.items, slice.hasMore)
        } row: { contact in
            let role = contact.isAdministrator ? TrackingWords.administrator : ServiceWords.none
            return .init(label: Phrase(verbatim: contact.name), summary: role) { open(.member(contact.id)) }
        }
        list.show()
    }

    func open(_ partner: ChatPartner) { ChatRoom(with: partner, as: me.id, outbox: outbox, in: session).show() }

    private func summary(of conversation: Conversation) -> Phrase {
        guard let last = conversation.lastMessage else { return Words.noMessages }
        let start = Phrase(verbatim: last.text.prefix(120).split(whereSeparator: \.isNewline).joined(separator: " "))
        let lead = conversation.unread > 0 ? ServiceWords.unread(conversation.unread) : Phrase(time: last.time)
        return Phrase { "\(lead[$0]) · \(start[$0])" }
    }
}
