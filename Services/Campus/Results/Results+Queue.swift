import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaText

// Results that match nobody, and those that went to the wrong person.
extension Results {
    /// After people are added or changed: gives waiting results to those whom they now match, and says how many.
    @discardableResult
    package func matchWaiting(in transaction: Transaction) throws -> Int {
        guard try !transaction.rows("SELECT id FROM results WHERE state = 'waiting' LIMIT 1").isEmpty else { return 0 }
        try transaction.lock("tracing")
        let matching = try transaction.rows(
            """
            SELECT id, called FROM results WHERE state = 'waiting' AND EXISTS (
                SELECT 1 FROM people WHERE enrolment_key = called_key OR email = called_key OR cas_id = called_key
                    OR cas_id = lower(called))
            ORDER BY sampled_on, id
            """)
        let log = HealthLog(campus, source: .laboratory, author: "directory")
        var count = 0
        for row in matching {
            guard let person = try transaction.person(called: row.get("called")) else { continue }
            try give(row.get("id"), to: person.id, log: log, in: transaction)
            count += 1
        }
        return count
    }

    /// With no person, one is added to the directory from what the laboratory wrote.
    @discardableResult
    package func assign(_ id: Int, to owner: Person.ID?, by actor: Actor, in transaction: Transaction) throws
        -> TestResult
    {
        try transaction.lock("people")
        try transaction.lock("tracing")
        let old = try transaction.heldResult(id).result
        var details = PersonDetails(calledOnly: old.called ?? "")
        details.name = old.state == .matched ? nil : old.name
        guard old.source != .person, owner != nil || old.called != nil else { throw ResultMistakes.cannotMove }
        let (person, saving) =
            try owner.map { (try transaction.person($0), Transaction.Saving.unchanged) }
            ?? transaction.save(details, at: campus.now)
        if saving == .added { try transaction.hideFromDirectory(person.id) }
        guard person.id != old.personID else { return old }
        let log = HealthLog(campus, officer: actor)
        try takeBack(old, reason: nil, log: log, in: transaction)
        try give(id, to: person.id, log: HealthLog(campus, source: .laboratory, author: actor.name), in: transaction)
        if owner == nil { try matchWaiting(in: transaction) }
        return try transaction.heldResult(id).result
    }

    /// It stays until its retention ends, so that importing it again does not bring it back. Only one that is in
    /// someone's record needs a reason.
    @discardableResult
    package func dismiss(_ id: Int, reason: String, by actor: Actor, in transaction: Transaction) throws -> TestResult {
        try transaction.lock("tracing")
        let old = try transaction.heldResult(id).result
        let log = HealthLog(campus, officer: actor)
        if old.personID == nil {
            try log.audit(.change, about: [], in: transaction)
        } else {
            try takeBack(old, reason: HealthChecks.reason(reason), log: log, in: transaction)
        }
        try transaction.execute(
            """
            UPDATE results SET state = 'dismissed', person_id = NULL, called_name = NULL,
                called_words = coalesce(called_key, '')
            WHERE id = \(id)
            """)
        return try transaction.heldResult(id).result
    }

    private func takeBack(_ result: TestResult, reason: String?, log: HealthLog, in transaction: Transaction) throws {
        guard let person = result.personID else { return }
        let removed = Phrase(en: "Removed", es: "Retirado", pt: "Removido")
        let summary = HealthTerms.labelled(removed, HealthTerms.title(result.sample))
        try log.add(.result, summary, note: reason, of: person, case: result.caseID, in: transaction)
        try log.audit(.change, about: [person], in: transaction)
        try unfile(result, log: log, in: transaction)
    }
}
