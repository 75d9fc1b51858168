import CercaBase
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// The one rule by which fixes are stored, wherever they come from.
package struct Positions: Sendable {
    /// A member who is locked, with what the rule must know of their past.
    struct Sender {
        static let columns: SQL = "\(Member.columns), members.switched_at, \(SQL.pinTime) AS pinned_at"

        let member: Member
        let switchedAt: Instant
        let pinnedAt: Instant?

        init(_ row: Row) throws {
            (member, switchedAt, pinnedAt) = try (Member(row), row.get("switched_at"), row.get("pinned_at"))
        }
    }

    /// The first day of 2000. Earlier times come from clocks that were never set.
    private static let earliest = Instant(seconds: 946_684_800)
    /// How far ahead a clock may be before its fixes stop moving the pin, which they would otherwise freeze.
    private static let skew = Duration.minutes(1)
    /// No queue is this old, but a receiver that has lost count of the GPS weeks is 19 years behind.
    private static let longestDelay = Duration.days(3650)
    static let freshness = Duration.minutes(10)

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    @discardableResult
    package func store(_ fixes: [Fix], of member: Int, from source: Point.Source) async throws -> Tally {
        try await tracking.database.write { try store(fixes.map { Report($0) }, of: member, from: source, in: $0) }
    }

    package func store(_ reports: [Report], of member: Int, from source: Point.Source, in transaction: Transaction)
        throws -> Tally
    {
        guard try transaction.lockMember(member) != nil,
            let row = try transaction.rows("SELECT \(Sender.columns) FROM members WHERE id = \(member)").first
        else { throw Mistake.notFound }
        return try store(reports, of: Sender(row), from: source, in: transaction)
    }

    /// A live fix costs one statement.
    func store(_ reports: [Report], of sender: Sender, from source: Point.Source, in transaction: Transaction) throws
        -> Tally
    {
        let (now, member) = (tracking.now, sender.member)
        let fixes = reports.compactMap { report in report.fix.map { (fix: $0, report: report) } }
        let isOpen = member.sharing == .on || (member.sharing == .unset && source == .file)
        let reachesBack = isOpen && fixes.contains { $0.fix.time < sender.switchedAt }
        let pauses = reachesBack ? try transaction.pauses(of: member.id) : []
        var (tally, arrivals, pinnedAt) = (Tally(), [Arrival](), sender.pinnedAt)
        for (fix, report) in fixes.sorted(by: { $0.fix.time < $1.fix.time }) {
            let isShared = isOpen && !pauses.contains { $0.contains(fix.time) }
            guard isShared || report.signal != nil else {
                tally.troubles[.sharingOff, default: 0] += 1
                continue
            }
            guard var point = Self.point(fix, from: source, at: now, noting: &tally) else { continue }
            point.origin = report.origin
            let isLive = isShared && source != .file && !point.isTimeDoubtful
            guard try transaction.insert(point, of: member.id, isLive: isLive) else {
                tally.troubles[.repeated, default: 0] += 1
                continue
            }
            tally.stored += 1
            if point.isTimeDoubtful { tally.troubles[.doubtfulTime, default: 0] += 1 }
            let isNewest = isLive && (pinnedAt.map { fix.time > $0 } ?? (fix.time >= sender.switchedAt))
            if isNewest { pinnedAt = fix.time }
            arrivals.append(
                Arrival(point: point, isNewest: isNewest, isFresh: isLive && now - fix.time <= Self.freshness))
        }
        for listener in tracking.listeners where !arrivals.isEmpty {
            try listener.stored(arrivals, of: member, tracking, in: transaction)
        }
        for signal in reports.compactMap({ Self.signal($0, at: now) }) {
            for listener in tracking.listeners {
                try listener.received(signal, from: member, tracking, in: transaction)
            }
        }
        return tally
    }

    private static func point(_ fix: Fix, from source: Point.Source, at now: Instant, noting tally: inout Tally)
        -> Point?
    {
        guard let coordinate = fix.coordinate else {
            tally.troubles[fix.latitude == 0 && fix.longitude == 0 ? .noFix : .outOfRange, default: 0] += 1
            return nil
        }
        guard fix.time >= earliest, fix.time <= now + .days(1) else {
            tally.troubles[.impossibleTime, default: 0] += 1
            return nil
        }
        let isDoubtful = source == .file ? fix.time > now + skew : !isLikely(fix.time, at: now)
        return Point(
            fix: fix.plausible, coordinate: coordinate, receivedAt: now, source: source, isTimeDoubtful: isDoubtful)
    }

    /// A call for help gets through whatever is wrong with its position or its time.
    private static func signal(_ report: Report, at now: Instant) -> Signal? {
        guard let kind = report.signal else { return nil }
        let time = report.time.flatMap { isLikely($0, at: now) ? $0 : nil } ?? now
        let fix = report.fix.flatMap { $0.coordinate == nil ? nil : $0.plausible }
        return Signal(kind: kind, time: time, fix: fix, note: report.note)
    }

    private static func isLikely(_ time: Instant, at now: Instant) -> Bool {
        time <= now + skew && time >= now - longestDelay
    }
}

extension Transaction {
    /// Those that have ended.
    fileprivate func pauses(of member: Int) throws -> [Range<Instant>] {
        try rows("SELECT started_at, ended_at FROM pauses WHERE member_id = \(member) AND ended_at > started_at").map {
            try $0.get("started_at", as: Instant.self)..<$0.get("ended_at", as: Instant.self)
        }
    }

    /// False for a repeat.
    fileprivate func insert(_ point: Point, of member: Int, isLive: Bool) throws -> Bool {
        let fix = point.fix
        return try execute(
            """
            INSERT INTO points VALUES (\(member), \(fix.time), \(fix.latitude), \(fix.longitude), \(fix.accuracy),
            \(fix.altitude), \(fix.speed), \(fix.bearing), \(fix.battery), \(point.receivedAt), \(point.source.rawValue),
            \(point.isTimeDoubtful), \(isLive), \(point.origin.recorder), \(point.origin.resumes)) ON CONFLICT DO NOTHING
            """) == 1
    }
}
