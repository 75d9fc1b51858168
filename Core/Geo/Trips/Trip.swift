import CercaBase

/// A journey from one stop or silence to the next.
package struct Trip: Hashable, Sendable {
    package let start: TrackPoint
    package let end: TrackPoint
    /// From `start` to `end`, without the flagged points.
    package let route: [TrackPoint]
    /// Whether `start` is the last stop, at a time worked out from the speed, because the device woke up on its way.
    package let hasEstimatedStart: Bool
    /// Whether it has not been seen to end.
    package internal(set) var isRunning = false

    /// `resting` is where the device was last heard from, before a silence.
    init?(_ points: ArraySlice<TrackPoint>, resting: TrackPoint?) {
        guard let first = points.first, let last = points.last, points.count > 1 else { return nil }
        let departure = resting.flatMap { Self.departure(from: $0, toward: points) }
        start = departure ?? first
        end = last
        route = (departure.map { [$0] } ?? []) + points
        hasEstimatedStart = departure != nil
    }

    /// When its first point that was really measured was taken.
    package var firstReport: Instant { route.dropFirst(hasEstimatedStart ? 1 : 0).first?.time ?? start.time }

    package var duration: Duration { end.time - start.time }

    /// Movement within a point's own error is passed over, so that waiting at a light adds nothing.
    package var metres: Double {
        var (total, counted) = (0.0, start)
        for point in route {
            if point.resumes { counted = point }
            let step = counted.metres(to: point)
            if step >= (point.accuracy ?? 0).clamped(to: 10...30) { (total, counted) = (total + step, point) }
        }
        return total + counted.metres(to: end)
    }

    /// From its first report to its last.
    var period: ClosedRange<Instant> { firstReport...end.time }

    /// Its parts outside those periods. A brief one is only two devices that began or ended a little apart.
    func parts(outside periods: [ClosedRange<Instant>]) -> [Trip] {
        let shared = periods.filter { $0.overlaps(period) }.sorted { $0.lowerBound < $1.lowerBound }
        guard !shared.isEmpty else { return [self] }
        var (rest, parts) = (route.dropFirst(hasEstimatedStart ? 1 : 0), [Trip?]())
        for period in shared {
            parts.append(Trip(rest.prefix { $0.time < period.lowerBound }, resting: nil))
            rest = rest.drop { $0.time <= period.upperBound }
        }
        var last = Trip(rest, resting: nil)
        last?.isRunning = isRunning
        return (parts + [last]).compactMap(\.self).filter {
            $0.duration >= TripRules.stop && $0.leaves($0.start.coordinate)
        }
    }

    /// Whether it gets away from a place. A single stray point that is followed by a return does not.
    func leaves(_ place: Coordinate) -> Bool {
        func isAway(_ point: TrackPoint) -> Bool { place.distance(to: point.coordinate) >= TripRules.shortestTrip }
        return zip(route, route.dropFirst()).contains { isAway($0) && isAway($1) }
            || isAway(start) != isAway(end) && start.metres(to: end) >= TripRules.shortestTrip
    }

    private static func departure(from resting: TrackPoint, toward points: ArraySlice<TrackPoint>) -> TrackPoint? {
        guard let first = points.first, let later = points.prefix(4).last else { return nil }
        let missed = resting.metres(to: first)
        guard (30...TripRules.lateStart).contains(missed) else { return nil }
        let speed = max(Step(from: first, to: later).speed, 1.4)
        var departure = resting
        departure.time = max(resting.time, first.time - .seconds(Int((missed / speed).rounded(.up))))
        return departure
    }
}
