import CercaBase

/// A run of points that stay in one place.
struct Stop {
    /// From the arrival to the departure.
    let indices: ClosedRange<Int>
    let centre: Coordinate

    /// The stops among points that are in order of time.
    static func all(in points: ArraySlice<TrackPoint>) -> [Stop] {
        var stops: [Stop] = []
        var first = points.startIndex
        while first < points.endIndex {
            let onward = first..<points.endIndex
            let last = farthest(along: onward, in: points, near: points[first].coordinate, TripRules.wandering) ?? first
            guard points[last].time - points[first].time >= TripRules.stop else {
                // Not from every point, or a receiver that reports many times a second would take quadratic time.
                let next = points[first].time + .seconds(10)
                first = points[first...].firstIndex { $0.time >= next } ?? points.endIndex
                continue
            }
            let (centre, patience) = (middle(of: points[first...last]), TripRules.settledWandering)
            let earlier = (stops.last.map { $0.indices.upperBound + 1 } ?? points.startIndex)...first
            let start = farthest(along: earlier.reversed(), in: points, near: centre, patience) ?? first
            let end = farthest(along: last..<points.endIndex, in: points, near: centre, patience) ?? last
            if let stop = Stop(trimming: points[start...end]) { stops.append(stop) }
            first = end + 1
        }
        return stops
    }

    /// Leaves the last steps of the arrival, and the first of the departure, to their trips.
    private init?(trimming points: ArraySlice<TrackPoint>) {
        let centre = Self.middle(of: points)
        func offset(_ index: Int) -> Double { centre.distance(to: points[index].coordinate) }
        func closesIn(from outer: Int, to inner: Int) -> Bool {
            offset(outer) - offset(inner) > TripRules.crawl * abs(points[outer].seconds(to: points[inner]))
        }
        let core = max(10, 2 * points.indices.map(offset).median)
        guard var first = points.indices.first(where: { offset($0) <= core }),
            var last = points.indices.last(where: { offset($0) <= core })
        else { return nil }
        while first < last, closesIn(from: first, to: first + 1) { first += 1 }
        while first < last, closesIn(from: last, to: last - 1) { last -= 1 }
        // The search may have begun up to ten seconds into the stop.
        guard points[last].time - points[first].time >= TripRules.stop - .seconds(10) else { return nil }
        indices = first...last
        self.centre = centre
    }

    /// The last of `indices` that is near the place, before one gets far away or they stay out beyond `patience`.
    private static func farthest(
        along indices: some Collection<Int>, in points: ArraySlice<TrackPoint>, near place: Coordinate,
        _ patience: Duration
    ) -> Int? {
        guard var last = indices.first else { return nil }
        for index in indices.dropFirst() {
            let absence = Duration.seconds(abs(points[last].seconds(to: points[index])))
            let metres = place.distance(to: points[index].coordinate)
            if metres <= TripRules.stopRadius {
                last = index
            } else if metres > TripRules.shortestTrip || absence > patience {
                break
            }
        }
        return last
    }

    /// Medians, which neither stray points nor the 180th meridian pull away. There is at least one point.
    private static func middle(of points: ArraySlice<TrackPoint>) -> Coordinate {
        let latitude = points.map(\.coordinate.latitude).median
        let longitude = points.map(\.coordinate.longitude).median
        return Coordinate(latitude: latitude, longitude: longitude) ?? points[points.startIndex].coordinate
    }
}

extension [Double] {
    fileprivate var median: Double { isEmpty ? 0 : sorted()[count / 2] }
}
