import CercaAccountsAPI
import CercaText
import CercaTrackingAPI
import CercaTransport

/// One conversation, kept up to date while it is in view.
@MainActor
final class ChatRoom {
    private typealias Words = ChatWords

    static let retryInterval = Duration.seconds(1)
    /// Older ones are under "Earlier".
    private static let mostInView = 100

    private let partner: ChatPartner
    private let me: Int
    private let outbox: ChatOutbox
    private let session: ServiceSession
    private let draft = TextEntry(Words.message, hint: ServiceWords.none)
    private var title = Words.title
    private var messages: [ChatMessage] = []
    private var hasEarlier = false
    private var partnerReadUpTo = 0
    private var isOffline = false

    init(with partner: ChatPartner, as me: Int, outbox: ChatOutbox, in session: ServiceSession) {
        self.partner = partner
        self.me = me
        self.outbox = outbox
        self.session = session
    }

    func show() {
        outbox.onAnswer = { [weak self] entry, message in
            guard let self, entry.partner == partner else { return }
            if let message { add(message) } else if draft.text.isEmpty { draft.text = entry.message.text }
        }
        let page = ServicePage(Words.title)
        page.companion = { await self.follow(on: $0) }
        session.open(page)
    }

    /// Each connection begins with the latest page of history, and goes on from that page's cursor.
    private func follow(on page: ServicePage) async {
        while let client = session.client, !Task.isCancelled {
            do {
                let history = try await client.tracking.history(with: partner)
                adopt(history)
                page.render = { self.screen }
                session.changed()
                if history.conversation.unread > 0 { await markRead(with: client) }
                for await event in client.tracking.chatEvents(after: history.cursor) { await take(event, with: client) }
            } catch {
                if Task.isCancelled || session.endsSignIn(error) { return session.changed() }
                (isOffline, page.failure) = (true, Note(error))
                if case ClientError.refused(400..<429, _, _, _) = error {
                    page.render = nil
                    return session.changed()
                }
                session.changed()
            }
            try? await Task.sleep(for: Self.retryInterval)
        }
    }

    func adopt(_ history: ChatHistory) {
        title = Words.name(of: history.conversation)
        (messages, hasEarlier, isOffline) = (history.messages, history.hasEarlier, false)
        partnerReadUpTo = history.conversation.partnerReadUpTo
    }

    private func take(_ event: ChatEvent, with client: ServiceClient) async {
        switch event {
        case .message(let message) where message.partner(of: me) == partner:
            add(message)
            session.changed()
            if message.sender != me { await markRead(upTo: message.id, with: client) }
        case .read(let mark) where mark.reader == partner.memberID && mark.partner == me:
            partnerReadUpTo = max(partnerReadUpTo, mark.upTo)
            session.changed()
        default: break
        }
    }

    /// One's own message comes twice: as the reply, and down the stream.
    private func add(_ message: ChatMessage) {
        guard !messages.contains(where: { $0.id == message.id }) else { return }
        messages.insert(message, at: messages.firstIndex { $0.id > message.id } ?? messages.endIndex)
        guard messages.count > Self.mostInView else { return }
        messages.removeFirst()
        hasEarlier = true
    }

    /// A mark that fails is made at the next connection, which finds the message still unread.
    private func markRead(upTo id: Int? = nil, with client: ServiceClient) async {
        guard let id = id ?? messages.last?.id else { return }
        try? await client.tracking.markRead(upTo: id, with: partner)
    }

    var screen: Screen {
        let stored = Set(messages.filter { $0.sender == me }.map(\.clientID))
        let unsent = outbox.waiting.filter { $0.partner == partner && !stored.contains($0.message.clientID) }
        var blocks = messages.map(block) + unsent.map { block(unsent: $0.message) }
        if blocks.isEmpty { blocks = [.hint(Words.noMessages)] }
        if isOffline { blocks.append(.note(Note(.warning, Words.offline))) }

        let buttons = [Action(primary: ServiceWords.send) { self.send() }] + earlier(than: messages, if: hasEarlier)
        var screen = Screen(title, id: "chat \(partner)", blocks: blocks, buttons: buttons)
        screen.composer = draft.field
        if !outbox.waiting.isEmpty, !outbox.isStuck { screen.activity = Words.sending }
        return screen
    }

    private func send() {
        guard let text = draft.value else { return }
        draft.text = ""
        session.tell(nil)
        outbox.add(text, for: partner)
    }

    private func earlier(than shown: [ChatMessage], if areAny: Bool) -> [Action] {
        guard areAny, let first = shown.first else { return [] }
        let open = Action("o", Words.earlier) { [self] in
            session.open(title) { [partner] in
                try await $0.tracking.history(with: partner, before: first.id)
            } render: { [self] history in
                let blocks = [.heading(Words.earlier)] + history.messages.map(block)
                let buttons = earlier(than: history.messages, if: history.hasEarlier)
                return Screen(title, id: "before \(first.id)", blocks: blocks, buttons: buttons)
            }
        }
        return [open]
    }

    private func block(_ message: ChatMessage) -> Block {
        let isOwn = message.sender == me
        let state = isOwn ? (message.id <= partnerReadUpTo ? Words.read : Words.sent) : nil
        let shown = Message(
            id: "\(message.sender) \(message.clientID)",
            author: isOwn ? Words.you : Phrase(verbatim: message.senderName),
            text: message.text, remark: Phrase(listing: [Phrase(time: message.time), state]),
            tone: isOwn ? .good : .calm)
        return .message(shown)
    }

    private func block(unsent message: NewChatMessage) -> Block {
        let remark = outbox.isStuck ? Words.willRetry : Words.notSentYet
        return .message(
            Message(
                id: "\(me) \(message.clientID)", author: Words.you, text: message.text, remark: remark, tone: .warning))
    }
}
