import CercaBase
import CercaLibMicroHTTPD
import Glibc

/// The queue of the thread that drives a server's sockets. Handlers run on it too, which saves two thread switches
/// a request, so a handler must never block.
final class EventLoop: TaskExecutor {
    private struct State {
        var pending: [@Sendable () -> Void] = []
        var thread: pthread_t?
        var hasEnded = false
    }

    private let state = Locked(State())
    private let wakeUp = eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC))

    deinit {
        close(wakeUp)
    }

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        if !submit({ job.runSynchronously(on: self.asUnownedTaskExecutor()) }) {
            // A handler that outlives its server still has to finish.
            globalConcurrentExecutor.enqueue(job)
        }
    }

    /// Runs `action` on the loop's thread: now if this is that thread, and never if the loop has ended.
    func perform(_ action: @escaping @Sendable () -> Void) {
        if state.withLock({ $0.thread == pthread_self() }) {
            action()
        } else {
            _ = submit(action)
        }
    }

    func begin() {
        state.withLock { $0.thread = pthread_self() }
    }

    /// Sleeps until a descriptor is readable, work arrives or the time is up; then runs the work. Gives the readable ones.
    func wait(for descriptors: [Int32], milliseconds: Int32) -> [Int32] {
        var watched = ([wakeUp] + descriptors).map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        poll(&watched, nfds_t(watched.count), milliseconds)
        var count: eventfd_t = 0
        if watched[0].revents != 0 { eventfd_read(wakeUp, &count) }
        runPending()
        return watched.dropFirst().compactMap { $0.revents == 0 ? nil : $0.fd }
    }

    func end() {
        state.withLock { $0.hasEnded = true }
        runPending()
        state.withLock { $0.thread = nil }
    }

    private func runPending() {
        let pending = state.withLock { state in
            defer { state.pending = [] }
            return state.pending
        }
        for action in pending { action() }
    }

    private func submit(_ action: @escaping @Sendable () -> Void) -> Bool {
        state.withLock { state in
            guard !state.hasEnded else { return false }
            if state.pending.isEmpty { eventfd_write(wakeUp, 1) }
            state.pending.append(action)
            return true
        }
    }
}
