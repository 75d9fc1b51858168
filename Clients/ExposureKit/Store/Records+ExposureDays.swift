import CercaStorage

extension Records {
    /// Those that are still shown at `now`, oldest first.
    func exposureDays(at now: Instant) throws -> [ExposureDay] {
        let rows = try transaction.rows(
            """
            SELECT exposed_date, report_date FROM exposure_days WHERE report_date >= \(Self.oldestReport(at: now))
            ORDER BY exposed_date
            """)
        return try rows.map { try ExposureDay(day: $0.get("exposed_date"), foundAt: $0.get("report_date")) }
    }

    /// Gives the ones that were not already known.
    func addExposureDays(_ days: [UTCDay], at now: Instant) throws -> [ExposureDay] {
        let new = try days.filter { day in
            try transaction.execute(
                "INSERT INTO exposure_days (report_date, exposed_date) VALUES (\(now), \(day)) ON CONFLICT DO NOTHING")
                == 1
        }
        return new.map { ExposureDay(day: $0, foundAt: now) }
    }

    func removeExpiredExposureDays(at now: Instant) throws {
        try transaction.execute("DELETE FROM exposure_days WHERE report_date < \(Self.oldestReport(at: now))")
    }

    private static func oldestReport(at now: Instant) -> UTCDay {
        now.day.advanced(by: -ExposureRules.warningDays)
    }
}
