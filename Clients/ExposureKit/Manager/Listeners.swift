/// Gives each event to every stream that is still being read.
final class Listeners<Event: Sendable>: Sendable {
    private let streams = Locked<[AsyncStream<Event>.Continuation]>([])

    deinit {
        for stream in streams.current { stream.finish() }
    }

    func stream() -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(of: Event.self, bufferingPolicy: .bufferingNewest(256))
        streams.withLock { $0.append(continuation) }
        return stream
    }

    func send(_ event: Event) {
        streams.withLock { streams in
            streams.removeAll { if case .terminated = $0.yield(event) { true } else { false } }
        }
    }
}
