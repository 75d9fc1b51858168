import CercaBase
import CercaPages

/// The documents that were asked for lately, each made and compressed once, away from the server's thread.
final class ContentCache: Sendable {
    private static let limit = 128

    private let held = Locked<[(key: [String], content: Task<Content, any Error>)]>([])

    func content(for key: [String], type: String, make: @escaping @Sendable () throws -> [UInt8]) async throws
        -> Content
    {
        let task = held.withLock { held in
            let known = held.firstIndex { $0.key == key }.map { held.remove(at: $0).content }
            let task = known ?? Task.detached { Content(try make(), type: type) }
            held = held.suffix(Self.limit - 1) + [(key, task)]
            return task
        }
        return try await task.value
    }
}
