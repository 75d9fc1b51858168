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
            let last = lastStaying(near: points[first].coordinate, in: points[first...])
            guard points[last].time - points[first].time >= TripRules.stop else {
                // Not from every point, or a receiver that reports many times a second would take quadratic time.
                let next = points[first].time + .seconds(10)
                first = points[first...].firstIndex { $0.time >= next } ?? points.endIndex
                continue
            }
            let end = lastStaying(near: middle(of: points[first...last]), in: points[last...])
            if let stop = Stop(trimming: points[first...end]) { stops.append(stop) }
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

    private static func lastStaying(near place: Coordinate, in points: ArraySlice<TrackPoint>) -> Int {
        var last = points.startIndex
        for index in points.indices.dropFirst() {
            let metres = place.distance(to: points[index].coordinate)
            if metres <= TripRules.stopRadius {
                last = index
            } else if metres > TripRules.shortestTrip || points[index].time - points[last].time > TripRules.wandering {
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
