import CercaBase
import CercaStorage

/// Deletes health data once it has been over for long enough, and never of someone whom it still restricts.
struct HealthRetention {
    let campus: Campus

    func removeExpired(in transaction: Transaction) throws {
        let (today, limit) = (campus.today, campus.now - campus.healthRetention)
        let limitDay = campus.time.day(of: limit)
        try transaction.execute("DELETE FROM passes WHERE expires_at <= \(campus.now)")
        try transaction.execute(
            "DELETE FROM symptom_checks WHERE day < \(campus.time.day(of: campus.now - campus.retention))")

        try transaction.lock("tracing")
        let isFree: SQL = """
            coalesce(person_id, 0) NOT IN (
                SELECT person_id FROM cases WHERE isolation_last >= \(today)
                UNION SELECT person_id FROM quarantines WHERE last_day >= \(today)
                UNION SELECT person_id FROM overrides WHERE last_day >= \(today) AND ended_on IS NULL)
            """
        let ended: [Int] = try transaction.values(
            """
            SELECT id FROM cases
            WHERE kept_from <= \(limit) AND coalesce(isolation_last, reported_on) < \(limitDay) AND \(isFree)
                AND NOT EXISTS (SELECT 1 FROM results WHERE case_id = cases.id AND results.kept_from > \(limit))
            LIMIT 1000
            """)
        for id in ended {
            try Tracer(campus).set(nil, ofCase: id, in: transaction)
            try transaction.execute("DELETE FROM cases WHERE id = \(id)")
        }
        try transaction.execute("DELETE FROM results WHERE case_id IS NULL AND kept_from <= \(limit) AND \(isFree)")
        try transaction.execute("DELETE FROM overrides WHERE coalesce(last_day, first_day) < \(limitDay) AND \(isFree)")
        try transaction.execute("DELETE FROM health_events WHERE case_id IS NULL AND time <= \(limit) AND \(isFree)")
    }
}
