import CercaBase
import CercaLibMicroHTTPD
import Glibc

/// Drives libmicrohttpd and watches the deadlines, which the library lacks: its own timeout only sees idleness.
/// `@unchecked Sendable` because, once running, it is only touched on the loop's thread.
final class Daemon: @unchecked Sendable {
    private static let sweepInterval = Duration.milliseconds(250)
    private static let idleLimit = Duration.seconds(75)
    private static let connectionLimit: UInt32 = 20_000
    private static let headerLimit = 32 << 10
    /// While this many requests wait for their handlers, new connections wait in the kernel, where they cost no memory
    /// of ours and no place in a store's queue.
    private static let busyLimit = 512
    private static let acceptsInATurn = 32

    let loop = EventLoop()
    private let responder: Responder
    private let requestDeadline: Duration
    private let listener: Int32
    /// Until the next sweep.
    private var isOutOfDescriptors = false
    private var daemon: OpaquePointer?
    private var peers: [OpaquePointer: Peer] = [:]
    private var stopDeadline: ContinuousClock.Instant?

    init(listener: Int32, routes: Routes, settings: HTTPServer.Settings) throws(Failure) {
        responder = Responder(routes: routes, settings: settings, loop: loop)
        requestDeadline = settings.requestDeadline
        self.listener = listener
        _ = fcntl(listener, F_SETFL, O_NONBLOCK)
        daemon = cerca_mhd_start(
            Self.connectionLimit, Self.headerLimit, UInt32(Self.idleLimit.wholeSeconds),
            Unmanaged.passUnretained(self).toOpaque(),
            { context, connection, _, method, version, data, size, _ in
                let chunk = UnsafeRawBufferPointer(start: data, count: size?.pointee ?? 0)
                size?.pointee = 0
                return Daemon.from(context)?.advance(connection, method, version, chunk) == true ? .YES : .NO
            },
            { context, connection, _, event in
                Daemon.from(context)?.track(connection, isOpen: event == .CONNECTION_NOTIFY_STARTED)
            },
            { context, target, connection in
                Daemon.from(context)?.beginRequest(on: connection, target: target.map { String(cString: $0) } ?? "")
                // The library only reports the end of requests that have a context.
                return context
            },
            { context, connection, _, _ in Daemon.from(context)?.endRequest(on: connection) })
        guard daemon != nil else { throw Failure("libmicrohttpd did not start") }
    }

    /// Blocks until `beginStopping` has been called and the requests in progress have ended.
    func run() {
        guard let daemon else { return }
        loop.begin()
        var nextSweep = ContinuousClock.now
        while !isDone {
            let watched = [cerca_mhd_epoll(daemon), streams.watcher] + (isAccepting ? [listener] : [])
            let ready = loop.wait(for: watched, milliseconds: sleepLimit)
            if ready.contains(listener) { accept(into: daemon) }
            if ready.contains(streams.watcher) { streams.serve() }
            MHD_run(daemon)
            if ContinuousClock.now >= nextSweep {
                expire { $0.deadline.map { $0 <= .now } ?? false }
                streams.beatIfDue()
                isOutOfDescriptors = false
                nextSweep = .now + Self.sweepInterval
            }
        }
        // Stopping aborts the process if any connection is still suspended.
        expire { _ in true }
        MHD_run(daemon)
        MHD_stop_daemon(daemon)
        loop.end()
    }

    func beginStopping(within grace: Duration?) {
        guard stopDeadline == nil else { return }
        stopDeadline = .now + (grace ?? requestDeadline)
        streams.closeAll()
        close(listener)
    }

    private var isAccepting: Bool {
        stopDeadline == nil && !isOutOfDescriptors && peers.count < Self.connectionLimit
            && responder.waitingCount < Self.busyLimit
    }

    private func accept(into daemon: OpaquePointer) {
        for _ in 0..<Self.acceptsInATurn where isAccepting {
            let problem = cerca_mhd_accept(daemon, listener)
            isOutOfDescriptors = [EMFILE, ENFILE, ENOBUFS, ENOMEM].contains(problem)
            if problem != 0 { return }
        }
    }

    private var streams: OpenStreams { responder.streams }

    private var isDone: Bool {
        guard let stopDeadline else { return false }
        return stopDeadline <= .now || peers.values.allSatisfy { $0.exchange == nil }
    }

    private var sleepLimit: Int32 {
        let sweep = Int32(Self.sweepInterval.wholeMilliseconds)
        var wanted: UInt64 = 0
        if MHD_get_timeout(daemon, &wanted) == .YES { return min(Int32(clamping: wanted), sweep) }
        return peers.isEmpty && streams.isEmpty && !isOutOfDescriptors ? -1 : sweep
    }

    private func expire(where isLate: (Peer) -> Bool) {
        for peer in peers.values.filter(isLate) { responder.expire(peer) }
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Daemon? {
        context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    private func track(_ connection: OpaquePointer?, isOpen: Bool) {
        guard let connection else { return }
        peers[connection] = isOpen ? Peer(connection, deadline: .now + requestDeadline) : nil
    }

    private func beginRequest(on connection: OpaquePointer?, target: String) {
        guard let connection, let peer = peers[connection] else { return }
        peer.exchange = Exchange(target: target)
        peer.deadline = .now + requestDeadline
    }

    private func endRequest(on connection: OpaquePointer?) {
        guard let connection, let peer = peers[connection] else { return }
        peer.exchange = nil
        peer.deadline = .now + Self.idleLimit
    }

    private func advance(
        _ connection: OpaquePointer?, _ method: UnsafePointer<CChar>?, _ version: UnsafePointer<CChar>?,
        _ chunk: UnsafeRawBufferPointer
    ) -> Bool {
        guard let connection, let peer = peers[connection], let method, let version else { return false }
        return responder.advance(
            peer, method: String(cString: method), version: String(cString: version), chunk: chunk,
            closing: stopDeadline != nil)
    }
}
