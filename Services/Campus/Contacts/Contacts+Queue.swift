import CercaAccounts
import CercaCampusAPI
import CercaStorage

extension Contacts {
    package func queue(matching search: String = "", from offset: Int = 0, limit: Int, by actor: Actor) async throws
        -> WorkQueue
    {
        try await Tracer(campus).refresh()
        var silent = ContactSelection(allOfCase: nil)
        silent.unacknowledged = true
        let unacknowledged = try silent.condition
        let queue = try await campus.database.read { transaction in
            let waiting: SQL = "FROM contacts WHERE state = 'pending' AND case_id IS NOT NULL"
            var queue = WorkQueue()
            queue.selfReports = try transaction.value(
                "SELECT count(*) FROM cases WHERE awaits_review AND classification <> 'discarded'")
            queue.unmatchedResults = try transaction.value("SELECT count(*) FROM results WHERE state = 'waiting'")
            queue.casesToReview = try transaction.value("SELECT count(DISTINCT case_id) \(waiting)")
            queue.contactsToReview = try transaction.value("SELECT count(*) \(waiting)")
            queue.unacknowledged = try transaction.value("SELECT count(*) FROM contacts AS c WHERE \(unacknowledged)")
            queue.inDoubt = try transaction.value(
                "SELECT count(*) FROM contacts WHERE state = 'notified' AND is_kept AND last_day >= \(campus.today)")
            queue.calls = try transaction.value("SELECT count(*) FROM notices AS n WHERE \(Calls(campus).isDue)")
            queue.waitingMail = try transaction.value("SELECT count(*) FROM outbox")
            queue.cases = try transaction.rows(
                """
                SELECT k.id, k.person_id, k.day_zero, p.name, w.total
                FROM (SELECT case_id, count(*) AS total \(waiting) GROUP BY case_id) AS w
                JOIN cases AS k ON k.id = w.case_id JOIN people AS p ON p.id = k.person_id
                WHERE \(SQL.words(holding: search)) ORDER BY k.id LIMIT \(limit) OFFSET \(offset)
                """
            ).map {
                try WorkQueue.Entry(source: .init($0), dayZero: $0.get("day_zero"), contactsToReview: $0.get("total"))
            }
            return queue
        }
        try await campus.auditReading(ContactAudit.readQueue, of: queue.cases.map(\.source.personID), by: actor)
        return queue
    }
}

extension CaseContact.Source {
    /// Of a row of `cases` with its person's name.
    init(_ row: Row) throws {
        try self.init(caseID: row.get("id"), personID: row.get("person_id"), name: row.get("name"))
    }
}
