import CercaBase
import CercaGeo

package struct TripSummary: Hashable, Codable, Sendable {
    /// With `member`, it finds the trip again, even after late points have changed it.
    package let id: Int
    package let member: Int
    package let memberName: String
    package let start: Instant
    package let end: Instant
    package let seconds: Int
    package let metres: Int
    package let origin: Address
    package let destination: Address
    /// It has not been seen to end, so `end` and `destination` are the latest report.
    package let isRunning: Bool
    /// The device woke up on its way, so `start` is worked out from its speed.
    package let hasEstimatedStart: Bool

    package init(_ trip: Trip, of member: Member, origin: Address, destination: Address) {
        id = Int(trip.firstReport.milliseconds)
        self.member = member.id
        memberName = member.name
        (start, end) = (trip.start.time, trip.end.time)
        (seconds, metres) = (Int(trip.duration.wholeSeconds), Int(trip.metres.rounded()))
        self.origin = origin
        self.destination = destination
        (isRunning, hasEstimatedStart) = (trip.isRunning, trip.hasEstimatedStart)
    }
}

/// One page of the trips that began on some days, newest first.
package struct TripList: Codable, Sendable {
    package let from: UTCDay
    package let to: UTCDay
    package let trips: [TripSummary]
    package let hasMore: Bool
    /// The last day before `from` that has positions. Give it as `to` to go on.
    package let earlier: UTCDay?

    package init(from: UTCDay, to: UTCDay, trips: [TripSummary], hasMore: Bool, earlier: UTCDay?) {
        self.from = from
        self.to = to
        self.trips = trips
        self.hasMore = hasMore
        self.earlier = earlier
    }
}

package struct TripPoint: Hashable, Codable, Sendable {
    /// Its place in the trip, from 1. A flagged point has none.
    package let number: Int?
    package let flag: PointFlag?
    package let fix: Fix
    package let address: Address

    package init(number: Int?, flag: PointFlag?, fix: Fix, address: Address) {
        self.number = number
        self.flag = flag
        self.fix = fix
        self.address = address
    }
}

package struct TripDetail: Codable, Sendable {
    /// The most numbered points, and the most flagged ones. Of more, an even sample is given.
    package static let pointLimit = 2000

    package let trip: TripSummary
    /// In order of time. Flagged points are there if they were asked for.
    package let points: [TripPoint]
    package let pointCount: Int
    /// During the trip, and for five minutes before and after it.
    package let flaggedCount: Int

    package init(trip: TripSummary, points: [TripPoint], pointCount: Int, flaggedCount: Int) {
        self.trip = trip
        self.points = points
        self.pointCount = pointCount
        self.flaggedCount = flaggedCount
    }
}
