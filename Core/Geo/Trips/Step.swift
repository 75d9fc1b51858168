import CercaBase

/// The way from one point to a later one.
struct Step {
    let metres: Double
    let duration: Duration
    let speed: Double

    init(from start: TrackPoint, to end: TrackPoint) {
        metres = start.metres(to: end)
        duration = end.time - start.time
        speed = metres / max(start.seconds(to: end), 0.001)
    }

    var isImpossible: Bool { metres > 1000 && speed > TripRules.impossibleSpeed }

    /// Whether the device fell silent because its journey was over. Most phones report nothing while they lie still.
    var isPause: Bool {
        if duration > TripRules.longestTunnel { return true }
        if duration > TripRules.silence { return speed < TripRules.tunnelSpeed }
        return duration >= TripRules.stop && speed < TripRules.crawl
    }

    /// Whether no trip can include it.
    var isBreak: Bool { isPause || (isImpossible && metres > TripRules.longestLeap) }
}
