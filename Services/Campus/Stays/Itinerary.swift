import CercaBase
import CercaCampusAPI
import CercaStorage

/// One person's stays, for whoever holds their lock. Check-ins and check-outs may reach it late, twice or out of order.
struct Itinerary {
    /// Scans of one room that are this close are one scan.
    private static let doubleScan = Duration.minutes(2)
    /// What is sent twice can differ by this much, since its time is corrected by the moment when it arrives.
    private static let resending = Duration.seconds(10)
    /// A check-out this long after a stay ran out still tells when it ended.
    private static let overstay = Duration.hours(2)

    let rules: Stays
    let person: Person.ID
    let transaction: Transaction

    private var now: Instant { rules.campus.now }

    func arrive(in room: RoomRecord, at time: Instant, by source: Stay.Source) throws -> (StayRecord, isRepeat: Bool) {
        let near = try stays(around: time)
        let next = near.first { $0.start > time }
        if let same = near.last(where: { $0.covers(time) && $0.room.id == room.id }) {
            return (try renew(same, at: time, before: next?.start), true)
        }
        let earlier = near.filter { $0.covers(time) && ($0.source != .imported || $0.ending.isEstimate) }
        if var same = next, same.room.id == room.id, same.source != .imported, same.start - time <= Self.doubleScan {
            guard same.start - time > Self.resending else { return (same, true) }
            for stay in earlier { try cut(stay, at: time, as: .next) }
            (same.start, same.end) = (time, min(same.end, time + Stays.longest))
            try transaction.updateStay(same)
            return (same, true)
        }

        let flag = try rules.admit(to: room, at: time, by: source, in: transaction)
        var (following, checkOut) = (next?.start, Instant?.none)
        for stay in earlier {
            if let rest = try cut(stay, at: time, as: .next) {
                following = min(rest.start, following ?? rest.start)
            } else if stay.ending == .checkOut {
                // They were here by then, so it was this room that they left.
                checkOut = stay.end
            }
        }
        let (end, ending) = rules.expectedEnd(in: room, from: time, before: following)
        var stay = StayRecord(
            person: person, room: room, start: time, end: end, ending: ending, source: source, flag: flag)
        let latest = min(end + Self.overstay, time + Stays.longest, following ?? now)
        if let left = try takeCheckOut(after: time, until: min(latest, checkOut ?? latest)) ?? checkOut {
            (stay.end, stay.ending) = (left, .checkOut)
        }
        return (try transaction.insertStay(stay, at: now), false)
    }

    /// The stay that it ended. With `mayBeEarly`, a check-out that finds none waits for its check-in.
    func leave(at time: Instant, mayBeEarly: Bool) throws -> StayRecord? {
        if var stay = try stays(around: time).last(where: { $0.start <= time }) {
            let overrun = time - stay.end
            if stay.ending == .checkOut, (.zero - Self.resending...Self.resending).contains(overrun) { return stay }
            let isOpen = stay.runsOut ? overrun <= Self.overstay : overrun <= .zero && stay.ending != .given
            if isOpen, time - stay.start <= Stays.longest {
                guard let end = try allowedEnd(of: stay, at: time) else { return stay }
                try cut(stay, at: end, as: .checkOut)
                (stay.end, stay.ending) = (end, .checkOut)
                return end > stay.start ? stay : nil
            }
        }
        guard mayBeEarly else { return nil }
        try transaction.execute(
            """
            INSERT INTO waiting_check_outs (person_id, left_at) SELECT \(person), \(time)
            WHERE (SELECT count(*) FROM waiting_check_outs WHERE person_id = \(person)) < \(Stays.dailyLimit)
            ON CONFLICT DO NOTHING
            """)
        return nil
    }

    /// All that could touch a stay which starts then, and the last to start before it, in order.
    func stays(around time: Instant) throws -> [StayRecord] {
        try transaction.stayRecords(
            where: """
                person_id = \(person) AND started_at >= \(time - Stays.longest) AND started_at <= \(time + Stays.longest)
                AND (ended_at >= \(time) OR started_at = (
                    SELECT max(started_at) FROM stays WHERE person_id = \(person) AND started_at <= \(time)))
                ORDER BY started_at
                """)
    }

    /// Ends a stay. If its room was scanned again after that, they came back, and the stay from then on is returned.
    @discardableResult
    func cut(_ stay: StayRecord, at time: Instant, as ending: Stay.Ending) throws -> StayRecord? {
        guard let time = try allowedEnd(of: stay, at: time) else { return nil }
        var (first, rest) = (stay, stay)
        (first.end, first.ending) = (time, ending)
        let comeback = stay.rescannedAt.flatMap { $0 > time && $0 < stay.end ? $0 : nil }
        if comeback != nil { first.rescannedAt = nil }
        if time > stay.start { try transaction.updateStay(first) } else { try transaction.deleteStay(stay) }
        guard let comeback else { return nil }
        rest.start = comeback
        return try transaction.insertStay(rest, at: now)
    }

    /// After the stay that began then has gone or moved: the one that it ended runs on.
    func resume(stayEndedAt time: Instant) throws {
        let near = try stays(around: time)
        guard var stay = near.last(where: { $0.end == time && $0.ending == .next }) else { return }
        let following = near.first { $0.start >= time }?.start
        let expected = rules.expectedEnd(in: stay.room, from: stay.rescannedAt ?? stay.start, before: following)
        guard expected.end >= stay.end else { return }
        (stay.end, stay.ending) = (min(expected.end, stay.start + Stays.longest), expected.ending)
        try transaction.updateStay(stay)
    }

    /// A stay that is held as evidence keeps the part that has passed: it ends now, or with nil is left as it is.
    private func allowedEnd(of stay: StayRecord, at time: Instant) throws -> Instant? {
        guard time < stay.end, now - time > Self.resending,
            try rules.campus.holds("stays", where: "id = \(stay.id)", of: person, in: transaction)
        else { return time }
        return stay.end > now ? now : nil
    }

    /// A later scan of the same room shows that they are still there, so its limit counts from then.
    private func renew(_ old: StayRecord, at time: Instant, before next: Instant?) throws -> StayRecord {
        guard time - (old.rescannedAt ?? old.start) > Self.doubleScan else { return old }
        var stay = old
        stay.rescannedAt = time
        let expected = rules.expectedEnd(in: stay.room, from: time, before: next)
        if stay.runsOut, try allowedEnd(of: stay, at: expected.end) == expected.end {
            (stay.end, stay.ending) = (min(expected.end, stay.start + Stays.longest), expected.ending)
        }
        try transaction.updateStay(stay)
        return stay
    }

    private func takeCheckOut(after start: Instant, until latest: Instant) throws -> Instant? {
        guard latest - start > Self.resending else { return nil }
        return try transaction.values(
            """
            DELETE FROM waiting_check_outs WHERE person_id = \(person) AND left_at = (
                SELECT min(left_at) FROM waiting_check_outs
                WHERE person_id = \(person) AND left_at > \(start) AND left_at <= \(latest))
            RETURNING left_at
            """, as: Instant.self
        ).first
    }
}
