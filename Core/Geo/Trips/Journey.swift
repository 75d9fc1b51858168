import CercaBase

/// One person's points, told apart into trips, stops and noise. The order in which they are given makes no difference.
package struct Journey: Sendable {
    /// Every point that was given, in order of time.
    package let points: [TrackPoint]
    /// One for each of `points`.
    package private(set) var flags: [PointFlag?]
    package private(set) var trips: [Trip] = []

    /// `now` is nil for a finished recording, in which no trip is still running.
    package init(_ unordered: [TrackPoint], now: Instant?) {
        let points = unordered.sorted { $0.rank < $1.rank }
        self.points = points
        flags = Array(repeating: nil, count: points.count)
        // Each recorder by itself, or a phone at home and another on a bus would seem to leap to and fro.
        let recorders = Dictionary(grouping: points.indices) { points[$0].recorder }
        for indices in recorders.values {
            let own = Journey(ofOneRecorder: indices.map { points[$0] }, now: now)
            for (index, flag) in zip(indices, own.flags) { flags[index] = flag }
            trips += own.trips
        }
        if recorders.count > 1 { keepLongestTrips() }
    }

    private init(ofOneRecorder ordered: [TrackPoint], now: Instant?) {
        points = ordered
        flags = Array(repeating: nil, count: points.count)
        flagDoubtful(now: now)
        flagSpikes()
        findTrips(now: now)
    }

    /// A person makes one trip at a time.
    private mutating func keepLongestTrips() {
        let ranked = trips.map { (trip: $0, rank: (-$0.metres, $0.end.recorder, $0.firstReport)) }
        var periods: [Int: [ClosedRange<Instant>]] = [:]
        trips = []
        for (trip, _) in ranked.sorted(by: { $0.rank < $1.rank }) {
            let parts = trip.parts(outside: periods.flatMap { $0.key == trip.end.recorder ? [] : $0.value })
            periods[trip.end.recorder, default: []] += parts.map(\.period)
            trips += parts
        }
        trips.sort { $0.firstReport < $1.firstReport }
        for index in unflagged {
            let isOnTrip = periods[points[index].recorder, default: []].contains { $0.contains(points[index].time) }
            if !isOnTrip { flags[index] = .otherDevice }
        }
    }

    private var unflagged: [Int] { points.indices.filter { flags[$0] == nil } }

    private mutating func flagDoubtful(now: Instant?) {
        var previous: Instant?
        for (index, point) in points.enumerated() {
            let isFuture = now.map { point.time > $0 + TripRules.clockAllowance } ?? false
            if isFuture || point.time < TripRules.earliestTime {
                flags[index] = .badTime
            } else if point.accuracy ?? 0 > TripRules.worstAccuracy {
                flags[index] = .inaccurate
            } else if point.time == previous {
                flags[index] = .sameTime
            } else {
                previous = point.time
            }
        }
    }

    private mutating func flagSpikes() {
        let places = unflagged
        for spike in Spikes(points: places.map { points[$0] }).find() { flags[places[spike]] = .spike }
    }

    private mutating func findTrips(now: Instant?) {
        let places = unflagged
        var good = places.map { points[$0] }
        // An interruption counts even when the point after it is left out.
        for (number, (before, place)) in zip(places, places.dropFirst()).enumerated() {
            good[number + 1].resumes = points[before + 1...place].contains(where: \.resumes)
        }
        for place in places { flags[place] = .drift }
        var first = 0
        for end in good.indices.map({ $0 + 1 }) {
            guard end == good.count || Step(from: good[end - 1], to: good[end]).isBreak else { continue }
            for (indices, trip) in Self.trips(in: good[first..<end], resting: first > 0 ? good[first - 1] : nil) {
                var trip = trip
                let isLatest = indices.upperBound == good.count - 1
                trip.isRunning = isLatest && now.map { $0 - trip.end.time <= TripRules.silence } == true
                trips.append(trip)
                for index in indices { flags[places[index]] = nil }
            }
            first = end
        }
    }

    /// The movements between the stops of an unbroken recording that go somewhere.
    private static func trips(in points: ArraySlice<TrackPoint>, resting: TrackPoint?) -> [(ClosedRange<Int>, Trip)] {
        let stops: [Stop?] = Stop.all(in: points)
        return zip([nil] + stops, stops + [nil]).compactMap { origin, destination in
            let first = origin?.indices.upperBound ?? points.startIndex
            let last = destination?.indices.lowerBound ?? points.endIndex - 1
            guard let trip = Trip(points[first...last], resting: origin == nil ? resting : nil) else { return nil }
            let ends = [origin?.centre ?? trip.start.coordinate, destination?.centre ?? trip.end.coordinate]
            return ends.allSatisfy(trip.leaves) ? (first...last, trip) : nil
        }
    }
}

extension TrackPoint {
    /// Of points at one time, the most accurate comes first.
    fileprivate var rank: (Int64, Double, Double, Double) {
        (time.milliseconds, accuracy ?? .infinity, coordinate.latitude, coordinate.longitude)
    }
}
