import CercaBase
import CercaGeo
import CercaLocalTime
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The trips that one viewer may see: their own, and for an administrator, the network's.
struct Trips: Sendable {
    /// Some days' trips, and the page of them that was asked for.
    struct Found<Item: Sendable>: Sendable {
        let days: ClosedRange<UTCDay>
        /// As `Listing.show` takes it: with one more than a page, if there are more.
        let window: [Item]
        let earlier: UTCDay?
    }

    struct MemberTrips: Sendable {
        let member: Member
        var trips: [TripSummary] = []
    }

    private static let look = Phrase(en: "Looked at trips", es: "Consultó los viajes", pt: "Consultou as viagens")

    let tracking: Tracking
    let viewer: Member
    let language: Language

    /// The member, if the viewer may see their trips. Someone else's look is recorded.
    func allowed(_ id: Int) async throws -> Member {
        try await History(tracking).allow(.member(viewer), toSee: id, what: Self.look)
    }

    /// By default, the week up to their last position. The search is of addresses.
    func list(of member: Member, during range: DateRange, listing: Listing) async throws -> Found<TripSummary> {
        try await tracking.database.read { transaction in
            let who: SQL = "id = \(member.id)"
            let days = try range.days(7, upTo: lastDay(where: who, in: transaction), limit: 31)
            let all = try summaries(of: member, on: days, in: transaction)
            let matching = all.filter { listing.matches($0.origin.text, $0.destination.text) }
            return try Found(
                days: days, window: listing.window(of: matching),
                earlier: day(before: days, where: who, in: transaction))
        }
    }

    /// By default, the last day with a position. A page is of the members who have positions then, and the search is of
    /// their names.
    func network(during range: DateRange, listing: Listing) async throws -> Found<MemberTrips> {
        let (days, members, earlier) = try await tracking.database.read { transaction in
            let who: SQL = "network_id = \(viewer.networkID)"
            let days = try range.days(1, upTo: lastDay(where: who, in: transaction), limit: 7)
            let period = period(of: days)
            let members = try transaction.members(
                where: """
                    \(who) AND \(SQL.words(holding: listing.search)) AND EXISTS (SELECT 1 FROM points
                    WHERE member_id = members.id AND taken_at >= \(period.lowerBound) AND taken_at < \(period.upperBound))
                    """, "LIMIT \(listing.size + 1) OFFSET \(listing.offset)")
            return (days, members, try day(before: days, where: who, in: transaction))
        }
        var window = members.map { MemberTrips(member: $0) }
        for index in window.indices.prefix(listing.size) {
            let member = try await allowed(window[index].member.id)
            window[index].trips = try await tracking.database.read { try summaries(of: member, on: days, in: $0) }
        }
        return Found(days: days, window: window, earlier: earlier)
    }

    func detail(of member: Member, trip id: Int, withFlagged: Bool) async throws -> TripDetail {
        try await tracking.database.read { transaction in
            let (trip, journey) = try find(id, of: member, in: transaction)
            let near = trip.start.time - TripRules.stop...trip.end.time + TripRules.stop
            let flagged = zip(journey.points, journey.flags).filter { $1 != nil && near.contains($0.time) }
            var chosen: [(point: TrackPoint, number: Int?, flag: PointFlag?)] = []
            for index in Self.sample(of: trip.route.count) { chosen.append((trip.route[index], index + 1, nil)) }
            for index in Self.sample(of: withFlagged ? flagged.count : 0) {
                chosen.append((flagged[index].0, nil, flagged[index].1))
            }
            chosen.sort { $0.point.time < $1.point.time }
            let addresses = try tracking.addresses.knownAddresses(
                of: chosen.map(\.point.coordinate), for: member, language: language, in: transaction)
            let points = zip(chosen, addresses).map {
                TripPoint(number: $0.number, flag: $0.flag, fix: Fix($0.point), address: $1)
            }
            return try TripDetail(
                trip: summary(trip, of: member, in: transaction), points: points, pointCount: trip.route.count,
                flaggedCount: flagged.count)
        }
    }

    /// The trip that was under way at the time that `id` stands for, or began just after it.
    func find(_ id: Int, of member: Member, in transaction: Transaction) throws -> (Trip, Journey) {
        let time = Instant(milliseconds: Int64(id))
        let journey = try transaction.journey(of: member.id, on: time.day, now: tracking.now)
        let trip = journey.trips.first { $0.end.time > time && $0.firstReport <= time + TripRules.stop }
        guard let trip else { throw Mistake.notFound }
        return (trip, journey)
    }

    private func summaries(of member: Member, on days: ClosedRange<UTCDay>, in transaction: Transaction) throws
        -> [TripSummary]
    {
        try transaction.trips(of: member.id, in: period(of: days), now: tracking.now).map {
            try summary($0, of: member, in: transaction)
        }
    }

    private func summary(_ trip: Trip, of member: Member, in transaction: Transaction) throws -> TripSummary {
        let ends = try tracking.addresses.knownAddresses(
            of: [trip.start.coordinate, trip.end.coordinate], for: member, language: language, in: transaction)
        return TripSummary(trip, of: member, origin: ends[0], destination: ends[1])
    }

    private func period(of days: ClosedRange<UTCDay>) -> Range<Instant> {
        let start = tracking.time.start(of: days.lowerBound)
        return start..<max(start, tracking.time.start(of: days.upperBound.next))
    }

    private func lastDay(where who: SQL, in transaction: Transaction) throws -> UTCDay {
        let now = tracking.now
        return tracking.time.day(of: try transaction.lastPointTime(before: now + .minutes(1), where: who) ?? now)
    }

    private func day(before days: ClosedRange<UTCDay>, where who: SQL, in transaction: Transaction) throws -> UTCDay? {
        try transaction.lastPointTime(before: period(of: days).lowerBound, where: who).map(tracking.time.day)
    }

    /// Indices spread evenly from the first to the last.
    private static func sample(of count: Int) -> [Int] {
        let limit = TripDetail.pointLimit
        return count <= limit ? Array(0..<count) : (0..<limit).map { $0 * (count - 1) / (limit - 1) }
    }
}
