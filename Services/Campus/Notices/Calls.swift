import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

/// The people who have not acknowledged their latest notice, guests among them, and the office's calls to them.
package struct Calls: Sendable {
    static let attemptLimit = 50

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// True of a row of `notices AS n` that needs a call.
    var isDue: SQL { "n.answer IS NULL AND n.matters_until >= \(campus.today) AND NOT \(Notices.isReplaced)" }

    /// First those who must stay home, and among them those whom only a call can reach, and then the least tried. With
    /// no `limit` it is recorded as an export.
    package func list(matching search: String = "", from offset: Int = 0, limit: Int?, by actor: Actor) async throws
        -> [PendingCall]
    {
        try await Tracer(campus).refresh()
        let calls = try await campus.database.read { transaction in
            let ids: [Int] = try transaction.values(
                """
                SELECT n.id FROM notices AS n JOIN people AS p ON p.id = n.person_id
                WHERE \(isDue) AND \(SQL.words(holding: search))
                ORDER BY NOT n.is_home, n.kind = 'release', p.email IS NOT NULL,
                    (SELECT count(*) FROM calls WHERE notice_id = n.id), n.id
                LIMIT \(limit ?? Int.max) OFFSET \(offset)
                """)
            return try ids.map { try call(about: $0, in: transaction) }
        }
        let action = limit == nil ? ContactAudit.exportedCalls : ContactAudit.readCalls
        try await campus.auditReading(action, of: calls.map(\.person.id), by: actor)
        return calls
    }

    func call(about notice: Int, by actor: Actor) async throws -> PendingCall {
        let call = try await campus.database.read { try self.call(about: notice, in: $0) }
        try await campus.auditReading(ContactAudit.readCalls, of: [call.person.id], by: actor)
        return call
    }

    package func record(_ report: CallReport, about notice: Int, by actor: Actor) async throws {
        if let note = report.note { try Mistake.checkLine(note, limit: Contacts.noteLimit, field: "note") }
        try await campus.database.write { transaction in
            try transaction.lock("calls")
            let call = try self.call(about: notice, in: transaction)
            let answer: HealthNotice.Answer? = [.reached: .phone, .unreachable: .unreachable][report.outcome]
            guard call.attempts.count < Self.attemptLimit + (answer == nil ? 0 : 2) else {
                throw Mistake(CallWords.tooMany, status: .conflict)
            }
            try transaction.execute(
                """
                INSERT INTO calls (notice_id, outcome, note, officer, called_at)
                VALUES (\(notice), \(report.outcome.rawValue), \(report.note), \(actor.name), \(campus.now))
                """)
            if let answer { try Notices(campus).record(answer, to: notice, in: transaction) }
            try campus.auditEach(ContactAudit.called, of: [call.person.id], by: actor, in: transaction)
        }
    }

    private func call(about id: Int, in transaction: Transaction) throws -> PendingCall {
        guard let notice = try Notices(campus).notices(where: "n.id = \(id)", in: transaction).first,
            let person = try transaction.people(where: "id = (SELECT person_id FROM notices WHERE id = \(id))").first
        else { throw Mistake.notFound }
        let hosts =
            person.isGuest
            ? try transaction.people(where: "id = (SELECT host_id FROM people WHERE id = \(person.id))") : []
        let attempts = try transaction.rows("SELECT * FROM calls WHERE notice_id = \(id) ORDER BY id DESC").map { row in
            let report = try CallReport(
                CallReport.Outcome(rawValue: row.get("outcome")) ?? .noAnswer, note: row.get("note"))
            return try PendingCall.Attempt(report: report, officer: row.get("officer"), time: row.get("called_at"))
        }
        return PendingCall(notice: notice, person: person, host: hosts.first, attempts: attempts)
    }
}
