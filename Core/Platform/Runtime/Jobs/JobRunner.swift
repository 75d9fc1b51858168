import CercaBase
import CercaMetrics

/// Runs each job at once and then at its interval. A failure is logged and counted, and the job runs again.
package struct JobRunner: Sendable {
    private let clock: any WallClock
    private let logger: Logger
    private let condition: @Sendable () async throws -> Void
    private let failures: Metrics.Family
    private let lastSuccess: Metrics.Family

    /// A run fails without beginning if `condition` throws.
    package init(
        clock: any WallClock, logger: Logger, metrics: Metrics,
        requiring condition: @escaping @Sendable () async throws -> Void = {}
    ) {
        self.condition = condition
        self.clock = clock
        self.logger = logger
        failures = metrics.counter("cerca_job_failures_total", "Runs of a job that failed.", labels: ["name"])
        lastSuccess = metrics.gauge(
            "cerca_job_last_success_timestamp_seconds", "When a job last ran to its end.", labels: ["name"])
    }

    /// Returns when the task is cancelled and the runs in progress have ended.
    package func run(_ jobs: [Job]) async {
        await withDiscardingTaskGroup { group in
            for job in jobs {
                group.addTask {
                    failures.add(0, [job.name])
                    repeat {
                        await runOnce(job)
                    } while (try? await Task.sleep(for: job.interval)) != nil
                }
            }
        }
    }

    private func runOnce(_ job: Job) async {
        do {
            try await condition()
            try await job.run()
            lastSuccess.set(Double(clock.now.seconds), [job.name])
        } catch {
            failures.add(1, [job.name])
            logger.log(.error, "a job failed", ["job": job.name, "cause": "\(error)"])
        }
    }
}
