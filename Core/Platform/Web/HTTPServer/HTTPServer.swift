import CercaBase
import CercaHTTPTypes
import CercaLibMicroHTTPD
import CercaMetrics
import Glibc

/// A plain HTTP/1.1 server. It is meant for loopback or a private network, with nginx in front for TLS.
package final class HTTPServer: Sendable {
    package struct Settings: Sendable {
        /// From a request's first line to its response being ready.
        package var requestDeadline = Duration.seconds(30)
        /// The only peers whose `X-Forwarded-For` is believed.
        package var trustedProxies: [IPNetwork] = []
        package var clock: any WallClock = SystemClock()
        package var logger = Logger()
        package var metrics = Metrics()

        package init() {}
    }

    /// With the port that was really taken. On a Unix socket it is loopback with port 0.
    package let address: ListenAddress
    private let daemon: Daemon
    private let running: Task<Void, Never>

    /// Starts serving.
    package convenience init(
        _ routes: Routes, on address: ListenAddress, settings: Settings = Settings()
    ) throws(Failure) {
        try self.init(routes, listener: address.listen(), settings: settings)
    }

    /// Starts serving on a Unix socket that only this user can open. It replaces any file at the path.
    package convenience init(_ routes: Routes, unixSocket path: String, settings: Settings) throws(Failure) {
        try self.init(routes, listener: (UnixAddress.listen(at: path), .loopback()), settings: settings)
    }

    private init(
        _ routes: Routes, listener: (socket: Int32, address: ListenAddress), settings: Settings
    ) throws(Failure) {
        Self.prepareProcess()
        address = listener.address
        daemon = try Daemon(listener: listener.socket, routes: routes, settings: settings)
        running = Task.detached { [daemon] in
            guard case .failure(let failure) = await onOwnThread(daemon.run) else { return }
            settings.logger.log(.error, "the server did not start", ["cause": failure.description])
        }
    }

    deinit {
        beginStopping()
    }

    package var url: String { "http://\(address)" }

    /// Takes no more connections, ends event streams, and returns when the requests in progress have finished.
    /// They get `grace` for that, or else their usual deadline.
    package func stop(within grace: Duration? = nil) async {
        beginStopping(within: grace)
        await running.value
    }

    private func beginStopping(within grace: Duration? = nil) {
        daemon.loop.perform { [daemon] in daemon.beginStopping(within: grace) }
    }

    private static func prepareProcess() {
        signal(SIGPIPE, SIG_IGN)
        // Left to itself glibc raises these to the largest block ever freed, and so keeps a password hash's 20 MB.
        mallopt(M_MMAP_THRESHOLD, 1 << 20)
        mallopt(M_TRIM_THRESHOLD, 1 << 20)
        var files = rlimit()
        let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
        guard getrlimit(resource, &files) == 0 else { return }
        files.rlim_cur = files.rlim_max
        setrlimit(resource, &files)
    }
}
