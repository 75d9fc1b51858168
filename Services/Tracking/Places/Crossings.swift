import CercaBase
import CercaStorage
import CercaTrackingAPI

/// Turns members' fixes into arrivals and departures.
struct Crossings: Sendable {
    static let migration = Migration(
        "presences",
        [
            // Someone who is plainly outside has no row. `noticed_at` is when the row last changed.
            """
            CREATE TABLE presences (
                member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE,
                place_id BIGINT NOT NULL REFERENCES places ON DELETE CASCADE, is_inside BOOLEAN NOT NULL,
                crossed_at BIGINT, noticed_at BIGINT NOT NULL, PRIMARY KEY (member_id, place_id))
            """,
            "CREATE INDEX presences_by_place ON presences (place_id)",
        ])

    let tracking: Tracking

    init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// The points are those that moved the pin, oldest first. The member must be locked.
    func observe(_ points: [Point], of member: Member, in transaction: Transaction) throws {
        let latitudes = points.map(\.fix.latitude)
        guard let first = points.first, let south = latitudes.min(), let north = latitudes.max(),
            try tracking.placeMemo.hasPlaces(member.networkID, at: tracking.now, in: transaction)
        else { return }
        // A degree of latitude is more than 110 km, which rules out most places cheaply.
        let rows = try transaction.rows(
            """
            SELECT places.*, is_inside, crossed_at FROM places
            LEFT JOIN presences ON place_id = places.id AND member_id = \(member.id)
            WHERE network_id = \(member.networkID) AND (is_inside IS NOT NULL
                OR (latitude + radius / 110000 >= \(south) AND latitude - radius / 110000 <= \(north)))
            """)
        var settled: [(time: Instant, place: Place, isArrival: Bool)] = []
        for row in rows {
            let (place, stored) = try (Place(row), Presence(row))
            guard stored != nil || points.contains(where: { place.holds($0) == true }) else { continue }
            // Someone who starts to share while at a place has not just arrived.
            var presence =
                try stored
                ?? Presence(isInside: place.holds(transaction.pin(of: member, before: first) ?? first) == true)
            for point in points {
                if let time = presence.observe(point, at: place) { settled.append((time, place, presence.isInside)) }
            }
            if presence != stored ?? Presence() { try save(presence, of: member.id, at: place, in: transaction) }
        }
        for crossing in settled.sorted(by: { $0.time < $1.time }) {
            try raise(
                isArrival: crossing.isArrival, at: crossing.place, time: crossing.time, of: member, in: transaction)
        }
    }

    /// Settles the crossings that no fix has contradicted, since many apps fall quiet when the phone stops moving.
    func settleQuietOnes() async throws {
        let now = tracking.now
        let due = try await tracking.database.read { transaction in
            try transaction.rows(
                """
                SELECT member_id, place_id, noticed_at, interval_seconds FROM presences JOIN places ON places.id = place_id
                JOIN networks ON networks.id = network_id WHERE crossed_at IS NOT NULL
                """
            ).compactMap { row -> (member: Int, place: Int, noticedAt: Instant)? in
                let wait = try (2 * row.get("interval_seconds", as: Int.self)).clamped(to: 60...300)
                let noticedAt: Instant = try row.get("noticed_at")
                return try now - noticedAt < .seconds(wait)
                    ? nil : (row.get("member_id"), row.get("place_id"), noticedAt)
            }
        }
        for crossing in due {
            try await tracking.database.write { transaction in
                guard let member = try transaction.lockMember(crossing.member) else { return }
                let rows = try transaction.rows(
                    """
                    SELECT places.*, is_inside, crossed_at FROM presences JOIN places ON places.id = place_id
                    WHERE member_id = \(member.id) AND place_id = \(crossing.place) AND noticed_at = \(crossing.noticedAt)
                    """)
                guard let row = rows.first, let presence = try Presence(row), let time = presence.crossedAt else {
                    return
                }
                try save(Presence(isInside: !presence.isInside), of: member.id, at: Place(row), in: transaction)
                try raise(isArrival: !presence.isInside, at: Place(row), time: time, of: member, in: transaction)
            }
        }
    }

    /// For a circle that is new or has changed. Those who are in it have not just arrived, but can leave.
    func start(at place: Place, in network: Int, _ transaction: Transaction) throws {
        try transaction.execute("DELETE FROM presences WHERE place_id = \(place.id)")
        for (member, pin) in try transaction.pins(where: "network_id = \(network)") where place.holds(pin) == true {
            try save(Presence(isInside: true), of: member, at: place, in: transaction)
        }
        transaction.afterCommit { [memo = tracking.placeMemo] in memo.forget(network) }
    }

    private func save(_ presence: Presence, of member: Int, at place: Place, in transaction: Transaction) throws {
        guard presence != Presence() else {
            try transaction.execute("DELETE FROM presences WHERE member_id = \(member) AND place_id = \(place.id)")
            return
        }
        // The lock keeps a place that is removed meanwhile from failing the report.
        guard try !transaction.places(where: "id = \(place.id) \(postgres: "FOR KEY SHARE")").isEmpty else { return }
        try transaction.execute(
            """
            INSERT INTO presences VALUES (\(member), \(place.id), \(presence.isInside), \(presence.crossedAt), \(tracking.now))
            ON CONFLICT (member_id, place_id) DO UPDATE
            SET is_inside = excluded.is_inside, crossed_at = excluded.crossed_at, noticed_at = excluded.noticed_at
            """)
    }

    private func raise(isArrival: Bool, at place: Place, time: Instant, of member: Member, in transaction: Transaction)
        throws
    {
        try Alerts(tracking).raise(
            isArrival ? .arrival : .departure, about: member, at: time, place: place.name,
            isLate: tracking.isLate(time),
            in: transaction)
    }
}

extension Presence {
    fileprivate init?(_ row: Row) throws {
        guard let isInside = try row.get("is_inside", as: Bool?.self) else { return nil }
        try self.init(isInside: isInside, crossedAt: row.get("crossed_at"))
    }
}

extension Transaction {
    fileprivate func pin(of member: Member, before point: Point) throws -> Point? {
        try rows(
            """
            SELECT * FROM points WHERE member_id = \(member.id) AND is_live AND taken_at < \(point.time)
            AND taken_at >= (SELECT switched_at FROM members WHERE id = \(member.id)) ORDER BY taken_at DESC LIMIT 1
            """
        ).first.map(Point.init)
    }
}
