import CercaBase
import CercaHTTPTypes
import CercaLibMicroHTTPD

/// The open-ended body of one response. The connection is suspended while there is nothing to send.
/// `@unchecked Sendable` because the producer's task only carries it back to the loop's thread, where all use happens.
final class EventStream: @unchecked Sendable {
    /// A comment goes this often, which keeps proxies from timing out and finds readers that have left.
    static let heartbeat = Duration.seconds(15)
    /// A reader that falls this far behind is let go.
    private static let backlogLimit = 1 << 20

    private let connection: OpaquePointer
    private var backlog = Array(":\n\n".utf8)
    private var isSuspended = false
    private var hasEnded = false
    private var producer: Task<Void, Never>?

    init(_ produce: @escaping Response.EventSource, on connection: OpaquePointer, loop: EventLoop) {
        self.connection = connection
        producer = Task.detached {
            await produce { event in loop.perform { self.append(event.bytes) } }
            loop.perform { self.end() }
        }
    }

    /// The library keeps this stream until it frees the response.
    func makeResponse() -> OpaquePointer? {
        let stream = Unmanaged.passRetained(self)
        let response = MHD_create_response_from_callback(
            UInt64.max, 16 << 10,
            { context, _, buffer, size in
                context.map { Unmanaged<EventStream>.fromOpaque($0) }?.takeUnretainedValue()
                    .fill(UnsafeMutableRawBufferPointer(start: buffer, count: size)) ?? -1
            }, stream.toOpaque(),
            { context in context.map { Unmanaged<EventStream>.fromOpaque($0) }?.takeRetainedValue().end() })
        if response == nil { stream.takeRetainedValue().end() }
        return response
    }

    func beat() {
        append(Array(":\n\n".utf8))
    }

    /// What is in the backlog is still sent.
    func end() {
        hasEnded = true
        producer?.cancel()
        wake()
    }

    private func append(_ bytes: [UInt8]) {
        guard !hasEnded else { return }
        guard backlog.count < Self.backlogLimit else { return end() }
        backlog += bytes
        wake()
    }

    private func wake() {
        if isSuspended { MHD_resume_connection(connection) }
        isSuspended = false
    }

    /// The number of bytes written, or -1 at the end.
    private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        let count = min(buffer.count, backlog.count)
        buffer.copyBytes(from: backlog.prefix(count))
        backlog.removeFirst(count)
        guard count == 0 else { return count }
        if hasEnded { return -1 }
        if !isSuspended { MHD_suspend_connection(connection) }
        isSuspended = true
        return 0
    }
}
