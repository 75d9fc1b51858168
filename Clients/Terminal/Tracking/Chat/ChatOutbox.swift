import CercaAccountsAPI
import CercaBase
import CercaTrackingAPI
import CercaTransport

/// Sends messages in order, and sends one again under the same id until the server answers.
@MainActor
final class ChatOutbox {
    struct Entry {
        let message: NewChatMessage
        let partner: ChatPartner
    }

    private(set) var waiting: [Entry] = []
    /// Whether the first one has failed at least once.
    private(set) var isStuck = false
    /// Given the stored message, or nil if the server will never take it.
    var onAnswer: @MainActor (Entry, ChatMessage?) -> Void = { _, _ in }

    private let session: ServiceSession

    init(session: ServiceSession) {
        self.session = session
    }

    func add(_ text: String, for partner: ChatPartner) {
        let id = (0..<16).map { _ in UInt8.random(in: .min ... .max) }.hex
        waiting.append(Entry(message: NewChatMessage(clientID: id, text: text), partner: partner))
        if waiting.count == 1 { Task { await drain() } }
    }

    private func drain() async {
        // What one person wrote must not go out after another has signed in.
        let token = session.token
        while let entry = waiting.first, session.token == token, let client = session.client {
            let isAnswered = await send(entry, with: client)
            isStuck = !isAnswered
            if isAnswered { waiting.removeFirst() }
            session.changed()
            if isStuck { try? await Task.sleep(for: ChatRoom.retryInterval) }
        }
    }

    private func send(_ entry: Entry, with client: ServiceClient) async -> Bool {
        do {
            let message = try await client.tracking.send(entry.message, to: entry.partner)
            onAnswer(entry, message)
        } catch {
            guard case ClientError.refused(let status, _, _, _) = error, status < 500, ![408, 429].contains(status)
            else {
                return false
            }
            if !session.endsSignIn(error) { session.tell(Note(error)) }
            onAnswer(entry, nil)
        }
        return true
    }
}
