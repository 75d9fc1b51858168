import CercaBase
import CercaGeo
import Glibc

/// A gpsd that listens on TCP.
package struct GPSDaemon: Sendable, CustomStringConvertible {
    enum Event: Sendable {
        case point(TrackPoint)
        /// It answers, but has given no position lately.
        case searching
        case lost(Failure)
    }

    package static let local = GPSDaemon(host: "127.0.0.1", port: 2947)
    private static let watch = Array("?WATCH={\"enable\":true,\"json\":true};\n".utf8)
    /// In milliseconds: how long a wait lasts before it looks whether it is still wanted.
    private static let glance: Int32 = 500

    private let host: String
    private let port: UInt16

    private init(host: String, port: UInt16) {
        self.host = host
        self.port = port
    }

    /// Reads `HOST:PORT`.
    package init?(_ text: String) {
        guard let colon = text.lastIndex(of: ":"), colon > text.startIndex,
            let port = UInt16(text[colon...].dropFirst()), port > 0
        else { return nil }
        self.init(host: text[..<colon].filter { $0 != "[" && $0 != "]" }, port: port)
    }

    package var description: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }

    /// One connection's events. The last is `lost`.
    func events() -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(of: Event.self, bufferingPolicy: .bufferingNewest(4096))
        let isWanted = Locked(true)
        continuation.onTermination = { _ in isWanted.withLock { $0 = false } }
        Task {
            let outcome = await onOwnThread { listen(while: isWanted) { continuation.yield($0) } }
            switch outcome {
            case .success(let failure), .failure(let failure): continuation.yield(.lost(failure))
            }
            continuation.finish()
        }
        return stream
    }

    /// It blocks, and gives the reason why it stopped.
    private func listen(while isWanted: Locked<Bool>, _ emit: (Event) -> Void) -> Failure {
        let descriptor: Int32
        do {
            descriptor = try connect()
        } catch {
            return error
        }
        defer { close(descriptor) }
        var reports = GPSReports()
        var chunk = [UInt8](repeating: 0, count: 1 << 14)
        var lastPoint: ContinuousClock.Instant?
        var lastByte = ContinuousClock.now
        // The silence of a gpsd that has hung, or whose machine is gone, ends only with a new connection.
        while isWanted.current, lastByte.duration(to: .now) < .minutes(2) {
            var wait = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
            let isReady = poll(&wait, 1, Self.glance) > 0
            let count = isReady ? recv(descriptor, &chunk, chunk.count, 0) : 0
            if count > 0 { lastByte = .now }
            let isQuiet = lastByte.duration(to: .now) > .seconds(1)
            let points = count > 0 ? reports.read(chunk.prefix(count)) : isReady || isQuiet ? reports.flush() : []
            for point in points { emit(.point(point)) }
            if isReady, count <= 0 { break }
            if !points.isEmpty { lastPoint = .now }
            if lastPoint.map({ $0.duration(to: .now) > .seconds(30) }) ?? true { emit(.searching) }
        }
        return Failure("gpsd at \(self) stopped answering")
    }

    private func connect() throws(Failure) -> Int32 {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var first: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, String(port), &hints, &first) == 0, let first else {
            throw Failure("cannot find gpsd's host \(host.quoted)")
        }
        defer { freeaddrinfo(first) }
        var problem: Int32 = 0
        for address in sequence(first: first.pointee, next: { $0.ai_next?.pointee }) {
            let descriptor = socket(address.ai_family, address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue), 0)
            // On Linux this limits connecting too.
            var limit = timeval(tv_sec: 5, tv_usec: 0)
            setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &limit, socklen_t(MemoryLayout<timeval>.size))
            if Glibc.connect(descriptor, address.ai_addr, address.ai_addrlen) == 0,
                send(descriptor, Self.watch, Self.watch.count, Int32(MSG_NOSIGNAL)) == Self.watch.count
            {
                return descriptor
            }
            problem = errno == EINPROGRESS ? ETIMEDOUT : errno
            close(descriptor)
        }
        throw Failure("cannot reach gpsd at \(self)", errno: problem)
    }
}
