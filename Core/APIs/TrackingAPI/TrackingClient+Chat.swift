import CercaAccountsAPI
import CercaBase
import CercaHTTPTypes

package enum ChatEvent: Sendable {
    /// The stream is open.
    case ready
    case message(ChatMessage)
    case read(ReadMark)
}

extension TrackingClient {
    private static let conversations = "tracking/api/chat/conversations"

    package func contacts(_ part: ListRequest) async throws -> Slice<ChatContact> {
        try await client.get("tracking/api/chat/contacts", query: part.query)
    }

    package func conversations(_ part: ListRequest) async throws -> ConversationList {
        try await client.get(Self.conversations, query: part.query)
    }

    package func history(with partner: ChatPartner, before: Int? = nil) async throws -> ChatHistory {
        let query = before.map { Form(["before": String($0)]) } ?? Form()
        return try await client.get("\(Self.conversations)/\(partner)", query: query)
    }

    /// It is safe to repeat.
    package func send(_ message: NewChatMessage, to partner: ChatPartner) async throws -> ChatMessage {
        try await client.post("\(Self.conversations)/\(partner)/messages", message)
    }

    package func markRead(upTo id: Int, with partner: ChatPartner) async throws {
        try await client.perform("\(Self.conversations)/\(partner)/read", NewReadMark(upTo: id))
    }

    /// What happens after `cursor`. When it ends, read again and follow the new cursor. It ends after `lifetime` at
    /// the latest, since a dead connection can look like a quiet one.
    package func chatEvents(after cursor: String?, lifetime: Duration = .minutes(2)) -> AsyncStream<ChatEvent> {
        let (events, continuation) = AsyncStream.makeStream(of: ChatEvent.self)
        let listener = Task {
            try? await client.listen("tracking/api/chat/live", after: cursor) { event in
                let bytes = Array(event.data.utf8)
                switch event.name {
                case "ready": continuation.yield(.ready)
                case "message":
                    guard let message = try? JSON.decode(ChatMessage.self, from: bytes) else { return }
                    continuation.yield(.message(message))
                case "read":
                    guard let mark = try? JSON.decode(ReadMark.self, from: bytes) else { return }
                    continuation.yield(.read(mark))
                case "erased", "reload", "end": continuation.finish()
                default: break
                }
            }
            continuation.finish()
        }
        let timer = Task {
            try? await Task.sleep(for: lifetime)
            continuation.finish()
        }
        continuation.onTermination = { _ in
            listener.cancel()
            timer.cancel()
        }
        return events
    }
}
