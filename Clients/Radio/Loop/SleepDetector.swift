/// Notices that the machine slept, from the gap between a clock that stops meanwhile and one that does not.
struct SleepDetector {
    private var continuous = ContinuousClock.now
    private var suspending = SuspendingClock.now

    /// Since the last call.
    mutating func hasSlept() -> Bool {
        // The outer pair of readings is of the clock that stops, so being held up between them is not taken for sleep.
        let before = SuspendingClock.now
        let now = ContinuousClock.now
        defer { (suspending, continuous) = (before, now) }
        return (now - continuous) - (SuspendingClock.now - suspending) > .milliseconds(500)
    }
}
