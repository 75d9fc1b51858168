import Glibc

/// Measures processor time, which other work on the machine disturbs far less than it does the wall clock.
struct Stopwatch {
    private let processorStart = Self.read(CLOCK_PROCESS_CPUTIME_ID)
    private let wallStart = Self.read(CLOCK_MONOTONIC)

    /// Summed over the process's threads.
    var processorSeconds: Double { Self.read(CLOCK_PROCESS_CPUTIME_ID) - processorStart }
    var wallSeconds: Double { Self.read(CLOCK_MONOTONIC) - wallStart }

    private static func read(_ clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}
