import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

extension Contacts {
    /// What an officer can do with a selection, other than notify it.
    package enum Decision: String, CaseIterable, Sendable {
        case dismiss, restore, release

        /// True of the rows of `contacts AS c` that it applies to.
        var condition: SQL {
            switch self {
            case .dismiss: "c.state = 'pending'"
            case .release: "c.state = 'notified'"
            case .restore:
                """
                c.case_id IS NOT NULL AND NOT c.is_withdrawn
                    AND (c.state IN ('dismissed', 'released') OR c.state = 'notified' AND c.advice = 'watch')
                """
            }
        }
    }

    static let noteLimit = 300

    /// How many of the selection it would change.
    func count(_ decision: Decision, _ selection: ContactSelection) async throws -> Int {
        try await Tracer(campus).refresh()
        let condition: SQL = "\(try selection.condition) AND \(decision.condition)"
        return try await campus.database.read { try $0.value("SELECT count(*) FROM contacts AS c WHERE \(condition)") }
    }

    /// Contacts that it does not apply to are left as they are, so making it twice changes nothing.
    @discardableResult
    package func decide(_ decision: Decision, _ change: ContactChange, by actor: Actor) async throws -> ChangedContacts
    {
        let condition: SQL = "\(try change.selection.condition) AND \(decision.condition)"
        let reason = change.reason?.trimmed
        if decision == .release || reason != nil {
            try Mistake.checkLine(reason ?? "", limit: Self.noteLimit, field: "reason")
        }
        try await Tracer(campus).refresh()
        return try await campus.database.write { transaction in
            try transaction.lock("tracing")
            let rows = try transaction.rows(
                """
                UPDATE contacts SET note = coalesce(\(reason), note), decided_until = \(endOfToday)
                WHERE id IN (SELECT id FROM contacts AS c WHERE \(condition)) RETURNING person_id, case_id
                """)
            let people: [Person.ID] = try rows.map { try $0.get("person_id") }
            switch decision {
            case .release:
                let drafts = try release(where: condition, isWithdrawn: false, by: actor, in: transaction)
                try Notices(campus).send(drafts, in: transaction)
            case .dismiss:
                try set(.dismissed, where: condition, in: transaction)
                try campus.auditEach(ContactAudit.dismissed, of: people, by: actor, in: transaction)
            case .restore:
                try set(.pending, where: condition, in: transaction)
                try campus.auditEach(ContactAudit.restored, of: people, by: actor, in: transaction)
                for id in try Set<Int>(rows.map { try $0.get("case_id") }) { try settle(case: id, in: transaction) }
            }
            return ChangedContacts(contacts: rows.count)
        }
    }

    private func set(_ state: State, where condition: SQL, in transaction: Transaction) throws {
        try transaction.execute(
            "UPDATE contacts SET state = \(state.rawValue) WHERE id IN (SELECT id FROM contacts AS c WHERE \(condition))"
        )
    }
}
