/// Gives each event to every stream that is still being read.
package final class Listeners<Event: Sendable>: Sendable {
    private let streams = Locked<[AsyncStream<Event>.Continuation]>([])

    package init() {}

    deinit {
        finish()
    }

    /// A reader that falls behind loses the oldest events.
    package func stream(startingWith first: Event? = nil) -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(of: Event.self, bufferingPolicy: .bufferingNewest(256))
        if let first { continuation.yield(first) }
        streams.withLock { $0.append(continuation) }
        return stream
    }

    package func send(_ event: Event) {
        streams.withLock { streams in
            streams.removeAll { if case .terminated = $0.yield(event) { true } else { false } }
        }
    }

    /// Ends the streams that have been given out so far.
    package func finish() {
        for stream in streams.current { stream.finish() }
    }
}
