import CercaBase
import CercaLibMicroHTTPD
import CercaMetrics
import Glibc

/// The sockets that were taken over for event streams. Left with libmicrohttpd, each would cost tens of kilobytes, and
/// make every other request slower.
/// `@unchecked Sendable` because it is only touched on the loop's thread.
final class OpenStreams: @unchecked Sendable {
    /// A comment goes this often, which keeps proxies from timing out and finds readers that have vanished.
    private static let heartbeat = Duration.seconds(15)
    private static let unansweredLimit = Duration.seconds(45)
    private static let socketBuffer: Int32 = 64 << 10
    /// Some descriptors are left for requests and the database.
    static let limit = min(50_000, sysconf(Int32(_SC_OPEN_MAX)) * 9 / 10)

    /// Readable when a stream needs `serve`.
    let watcher = cerca_watcher()
    private var streams: [Int32: (stream: EventStream, onClose: @Sendable () -> Void)] = [:]
    private var nextBeat = ContinuousClock.now + heartbeat
    private let gauge: Metrics.Family

    init(metrics: Metrics) {
        gauge = metrics.gauge("cerca_http_event_streams", "Event streams that are open.")
        gauge.set(0)
    }

    deinit {
        Glibc.close(watcher)
    }

    var isEmpty: Bool { streams.isEmpty }
    var isFull: Bool { streams.count >= Self.limit }

    /// Keeps a copy of the library's socket, and answers on that. The library must then be told to drop its own.
    func takeOver(_ original: Int32, answering response: Response, with open: Response.StreamOpener) {
        let socket = fcntl(original, F_DUPFD_CLOEXEC, 0)
        guard socket >= 0 else { return }
        let stream = EventStream(socket: socket)
        guard cerca_watch(watcher, socket) else { return stream.close() }
        cerca_tune_stream(socket, Self.socketBuffer, UInt32(Self.unansweredLimit.wholeMilliseconds))
        let fields = response.headers.fields.map { "\($0.name): \($0.value.printable)\r\n" }.joined()
        stream.send(Array("HTTP/1.1 200 OK\r\n\(fields)\r\n:\n\n".utf8))
        streams[socket] = (stream, open(stream))
        gauge.set(Double(streams.count))
    }

    /// Closes the streams whose readers have left, and writes to those that have room again.
    func serve() {
        var news = [cerca_socket_news](repeating: cerca_socket_news(), count: Int(CERCA_NEWS_LIMIT))
        let count = Int(cerca_read_news(watcher, &news))
        for each in news.prefix(count) {
            if each.is_gone { close(each.socket) } else { streams[each.socket]?.stream.flush() }
        }
    }

    func beatIfDue() {
        guard ContinuousClock.now >= nextBeat else { return }
        nextBeat = .now + Self.heartbeat
        for socket in streams.filter({ !$1.stream.beat() }).keys { close(socket) }
    }

    /// What a reader has no room for is dropped, so that none can hold up a stop.
    func closeAll() {
        for (socket, entry) in streams {
            entry.stream.end()
            close(socket)
        }
    }

    private func close(_ socket: Int32) {
        guard let entry = streams.removeValue(forKey: socket) else { return }
        cerca_unwatch(watcher, socket)
        entry.stream.close()
        entry.onClose()
        gauge.set(Double(streams.count))
    }
}
