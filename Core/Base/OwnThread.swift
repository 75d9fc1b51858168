import Glibc

/// Runs a call that may block for long on a thread of its own.
///
/// Dispatch has a few hundred threads in all. Calls that wait on the network could take every one, and stall the
/// database's work with them.
package func onOwnThread<Value: Sendable>(_ body: @escaping @Sendable () -> Value) async -> Result<Value, Failure> {
    await withCheckedContinuation { continuation in
        let job = Unmanaged.passRetained(ThreadJob { continuation.resume(returning: .success(body())) })
        var thread = pthread_t()
        let problem = pthread_create(
            &thread, nil,
            { context in
                context.map { Unmanaged<ThreadJob>.fromOpaque($0) }?.takeRetainedValue().run()
                return nil
            }, job.toOpaque())
        guard problem == 0 else {
            job.release()
            return continuation.resume(returning: .failure(Failure("cannot start a thread", errno: problem)))
        }
        pthread_detach(thread)
    }
}

private final class ThreadJob {
    let run: @Sendable () -> Void

    init(_ run: @escaping @Sendable () -> Void) {
        self.run = run
    }
}
