import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaLocalTime
import CercaStorage

/// Counts of the outbreak. Outside the health office each is rounded down to a multiple of `smallCount`, which hides the
/// small ones, and leaves no exact total from which to work them out.
package struct Dashboard: Sendable {
    static let smallCountOption = Option(
        "campus-small-count", .integer(2...100), default: 5,
        "Outside the health office, counts under this are hidden, and others rounded down to its multiples."
    ).setting
    static let days = 28
    static let weeks = 12
    static let recentDays = 14

    let campus: Campus
    let smallCount: Int

    package init(_ campus: Campus, smallCount: Int) {
        self.campus = campus
        self.smallCount = smallCount
    }

    package func figures(for viewer: Account) async throws -> OutbreakFigures {
        try await Tracer(campus).refresh()
        let step = viewer.holds(.healthOfficer) ? nil : smallCount
        return try await campus.database.read { transaction in
            var figures = try curve(step: step, in: transaction)
            figures.buildings = try zones(byRoom: false, step: step, in: transaction)
            figures.rooms = try zones(byRoom: true, step: step, in: transaction)
            return figures
        }
    }

    private static func shown(_ count: Int, step: Int?) -> Int? {
        guard let step else { return count }
        return count < step ? nil : count - count % step
    }

    private func curve(step: Int?, in transaction: Transaction) throws -> OutbreakFigures {
        let today = campus.today
        let firstMonday = today.advanced(by: 1 - today.weekday - 7 * (Self.weeks - 1))
        var counts: [UTCDay: Int] = [:]
        for row in try transaction.rows(
            """
            SELECT day_zero, count(*) AS total FROM cases AS k WHERE \(Contacts.caseWarns) AND day_zero >= \(firstMonday)
            GROUP BY day_zero
            """)
        {
            counts[try row.get("day_zero")] = try row.get("total", as: Int.self)
        }
        func cases(from first: UTCDay, days: Int) -> Int? {
            Self.shown((0..<days).reduce(0) { $0 + counts[first.advanced(by: $1), default: 0] }, step: step)
        }
        var figures = OutbreakFigures()
        figures.roundedTo = step
        figures.recentCases = cases(from: today.advanced(by: 1 - Self.recentDays), days: Self.recentDays)
        figures.weeks = (0..<Self.weeks).map { week in
            let monday = firstMonday.advanced(by: 7 * week)
            return .init(monday: monday, cases: cases(from: monday, days: 7))
        }
        figures.days = try (today.advanced(by: 1 - Self.days)...today).map { day in
            let atHome = try Standings(campus).atHome(on: day, in: transaction).values.map(\.restriction)
            return .init(
                day: day, cases: cases(from: day, days: 1),
                inIsolation: Self.shown(atHome.count { $0 == .isolation }, step: step),
                inQuarantine: Self.shown(atHome.count { $0 == .quarantine }, step: step))
        }
        return figures
    }

    /// They are sorted after rounding, so that their order gives nothing away.
    private func zones(byRoom: Bool, step: Int?, in transaction: Transaction) throws -> [OutbreakFigures.Zone] {
        let since = campus.time.start(of: campus.today.advanced(by: 1 - Self.recentDays))
        let room: SQL = byRoom ? "r.name" : "CAST(NULL AS TEXT)"
        let zones: [OutbreakFigures.Zone] = try transaction.rows(
            """
            SELECT r.building, \(room) AS room, count(DISTINCT t.case_id) AS total, max(t.last_at) AS last_at,
                CAST(sum(t.seconds) AS BIGINT) AS seconds
            FROM trace_rooms AS t JOIN rooms AS r ON r.id = t.room_id WHERE t.last_at >= \(since)
            GROUP BY r.building\(byRoom ? ", r.id, r.name" as SQL : "")
            """
        ).compactMap { row in
            guard let cases = Self.shown(try row.get("total"), step: step) else { return nil }
            var zone = try OutbreakFigures.Zone(building: row.get("building"), room: row.get("room"), cases: cases)
            guard step == nil else { return zone }
            zone.minutes = try row.get("seconds", as: Int.self) / 60
            zone.lastDay = try campus.time.day(of: row.get("last_at"))
            return zone
        }
        return zones.sorted { ($1.cases, $0.building, $0.room ?? "") < ($0.cases, $1.building, $1.room ?? "") }
    }
}
