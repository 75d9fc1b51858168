import CercaBase
import CercaGeo
import CercaStorage
import CercaTrackingAPI

/// A place in the order of a member's points, from which reading goes on.
struct PointCursor: Sendable {
    fileprivate var condition: SQL

    init(at time: Instant) {
        condition = "taken_at >= \(time)"
    }

    init(after point: TrackPoint) {
        let place = point.coordinate
        condition = "(taken_at, latitude, longitude) > (\(point.time), \(place.latitude), \(place.longitude))"
    }
}

// Trips are worked out from the points each time. So late points mend them, and erasing points leaves nothing behind.
extension Transaction {
    /// Beyond this many points in one reading, only the first of each second is looked at.
    private static let densePoints = 100_000
    /// A trip is followed for this long after the day on which it began.
    private static let longestTrip = Duration.days(3)

    /// The next few thousand points, oldest first. There are none at the end.
    func track(of member: Int, from cursor: PointCursor, before end: Instant) throws -> [TrackPoint] {
        try rows(
            """
            SELECT * FROM points WHERE member_id = \(member) AND \(cursor.condition) AND taken_at < \(end)
            ORDER BY taken_at, latitude, longitude LIMIT 5000
            """
        ).compactMap { try Point($0).trackPoint }
    }

    /// When the newest point before that time was taken, among the members that the condition is true of.
    func lastPointTime(before end: Instant, where condition: SQL) throws -> Instant? {
        try value(
            """
            SELECT MAX((SELECT MAX(taken_at) FROM points WHERE member_id = members.id AND taken_at < \(end)))
            FROM members WHERE \(condition)
            """, as: Instant?.self)
    }

    /// One UTC day, with enough on both sides to know how it began, and how its last trip ended.
    func journey(of member: Int, on day: UTCDay, now: Instant) throws -> Journey {
        let margin = TripRules.longestTunnel + TripRules.silence
        var start = try lastPointTime(before: day.start - margin, where: "id = \(member)") ?? day.start - margin
        var points: [TrackPoint] = []
        if start < day.start - margin {
            points = try track(of: member, from: PointCursor(at: start), before: start + .milliseconds(1))
            start = day.start - margin
        }
        var end = day.next.start + margin
        while true {
            try read(start..<end, of: member, into: &points)
            let journey = Journey(points, now: now)
            let isCut = journey.trips.contains { $0.firstReport.day == day && end - $0.end.time < margin }
            guard isCut, end - day.next.start < Self.longestTrip else { return journey }
            (start, end) = (end, end + .days(1))
        }
    }

    /// Those whose first report is in the period, newest first.
    func trips(of member: Int, in period: Range<Instant>, now: Instant) throws -> [Trip] {
        var trips: [Trip] = []
        var end = period.upperBound
        while let last = try lastPointTime(before: end, where: "id = \(member)"), last >= period.lowerBound {
            let found = try journey(of: member, on: last.day, now: now).trips
            trips += found.filter { $0.firstReport.day == last.day && period.contains($0.firstReport) }.reversed()
            end = last.day.start
        }
        return trips
    }

    private func read(_ period: Range<Instant>, of member: Int, into points: inout [TrackPoint]) throws {
        var chunk = try track(of: member, from: PointCursor(at: period.lowerBound), before: period.upperBound)
        while let last = chunk.last {
            for point in chunk where points.count < Self.densePoints || point.time.seconds != points.last?.time.seconds
            {
                points.append(point)
            }
            chunk = try track(of: member, from: PointCursor(after: last), before: period.upperBound)
        }
    }
}
