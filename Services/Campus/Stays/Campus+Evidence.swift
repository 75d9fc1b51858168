import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

// Contacts follow the records, so whoever could take a record back could lift a quarantine: their own, or a contact's.
extension Campus {
    /// For this long after it was recorded, a slip can be put right by anyone.
    private static let undoing = Duration.minutes(15)

    /// Whether a member may no longer take back the rows of `stays` or `meetings` that meet the condition. A contact's
    /// are all held, and only once they were told, since a refusal of some would show where or by whom they were exposed.
    func holds(_ table: SQL, where condition: SQL, of person: Person.ID, in transaction: Transaction) throws -> Bool {
        let rows = try transaction.rows(
            """
            SELECT EXISTS (
                    SELECT 1 FROM traces
                    WHERE traces.person_id = \(person) AND infectious_from < ended_at AND started_at < infectious_until)
                OR EXISTS (
                    SELECT 1 FROM contacts
                    WHERE contacts.person_id = \(person) AND state = 'notified' AND last_day >= \(today)) AS is_held
            FROM \(table) WHERE \(condition) AND kept_from <= \(now - Self.undoing)
            """)
        guard !rows.isEmpty else { return false }
        if try rows.contains(where: { try $0.get("is_held") }) { return true }
        return try Standings(self).standing(of: person, on: today, in: transaction) != .free
    }

    func requireUnheld(_ table: SQL, where condition: SQL, of person: Person.ID, in transaction: Transaction) throws {
        if try holds(table, where: condition, of: person, in: transaction) {
            throw Mistake(StayRefusals.held, status: .conflict)
        }
    }
}
