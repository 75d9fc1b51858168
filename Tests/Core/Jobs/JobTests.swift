import CercaBase
import CercaJobs
import CercaMetrics
import CercaStorage
import CercaSupport
import Dispatch
import Testing

struct JobTests {
    @Test func `a job that fails is logged, counted and run again`() async throws {
        let (runs, log, metrics) = (Locked(0), Locked(""), Metrics())
        let job = Job("flaky", every: .milliseconds(1)) {
            runs.withLock { $0 += 1 }
            if runs.current == 1 { throw Failure("first try") }
        }
        let runner = JobRunner(
            clock: SimulatedClock(Instant(seconds: 77)), logger: Logger { line in log.withLock { $0 += line } },
            metrics: metrics)
        let running = Task { await runner.run([job]) }
        try await waitUntil { runs.current > 2 }
        running.cancel()
        await running.value
        #expect(log.current.contains("first try"))
        #expect(metrics.exposition.contains("cerca_job_failures_total{name=\"flaky\"} 1.0\n"))
        #expect(metrics.exposition.contains("cerca_job_last_success_timestamp_seconds{name=\"flaky\"} 77.0\n"))
    }

    @Test(.enabled(if: Environment.postgresFolder != nil, "needs PostgreSQL, which Tests/run.sh starts"))
    func `a replica skips a job that another is running`() async throws {
        let store = try await TestStore(.postgres)
        let (runs, gate) = (Locked(0), DispatchSemaphore(value: 0))
        let holder = Job("sweep", every: .hours(1), on: try store.open()) { _ in
            runs.withLock { $0 += 1 }
            gate.wait()
        }
        let other = Job("sweep", every: .hours(1), on: try store.open()) { _ in runs.withLock { $0 += 1 } }
        async let held: Void = holder.run()
        try await waitUntil { runs.current == 1 }
        try await other.run()
        #expect(runs.current == 1)
        gate.signal()
        try await held
        try await other.run()
        #expect(runs.current == 2)
    }
}
