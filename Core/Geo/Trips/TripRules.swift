import CercaBase

/// The thresholds that tell a trip from a stop and from noise. Lengths are in metres, and speeds in metres a second.
package enum TripRules {
    /// Staying this long within `stopRadius` is a stop.
    package static let stop = Duration.minutes(5)
    static let stopRadius = 75.0
    /// A receiver may wander out of a stop's radius for this long.
    static let wandering = Duration.minutes(2)
    /// And for this long once the stop is established.
    static let settledWandering = Duration.minutes(30)
    /// A trip gets this far from where it began.
    static let shortestTrip = 200.0
    /// Slower than this is not going anywhere.
    static let crawl = 0.5

    /// A longer gap ends a trip, unless it was a tunnel.
    package static let silence = Duration.minutes(15)
    /// A gap up to this long is a tunnel if it was crossed at `tunnelSpeed`.
    package static let longestTunnel = Duration.hours(1)
    static let tunnelSpeed = 8.0
    /// A phone may be this far from its stop before it notices that it moves.
    static let lateStart = 1000.0

    static let worstAccuracy = 100.0
    /// The most points in one spike.
    static let spikeLength = 5
    /// Faster than an airliner.
    static let impossibleSpeed = 340.0
    /// A receiver that was stuck in a tunnel may catch up by this much in an instant.
    static let longestLeap = 20_000.0

    /// No receiver that is in use was recording before 1995.
    static let earliestTime = Instant(seconds: 788_918_400)
    static let clockAllowance = Duration.minutes(5)
}
