import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaJobs
import CercaStorage
import CercaText

/// Deletes what is held of someone, but never so that they, or those they exposed, are let out early.
package struct Erasure: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// With a nil actor they asked for it themselves, and the audit trail names them only by number.
    package func erase(_ person: Person.ID, by actor: Actor?) async throws -> ErasureOutcome {
        try await campus.database.write { transaction in
            try Tracer(campus).refresh(in: transaction)
            _ = try transaction.person(person)
            let (name, action) = (
                Person.auditName(person),
                Phrase(en: "Asked for erasure", es: "Pidió el borrado", pt: "Pediu a exclusão")
            )
            try campus.audit.record(action, by: actor?.name ?? name, about: name, in: transaction)
            guard try !finish(person, in: transaction) else { return ErasureOutcome(isComplete: true) }
            try transaction.execute(
                "UPDATE people SET erasure_asked_at = \(campus.now), consented_at = NULL WHERE id = \(person)")
            try deleteWhatNoCaseNeeds(of: person, in: transaction)
            return ErasureOutcome(isComplete: false)
        }
    }

    func isWaiting(for person: Person.ID) async throws -> Bool {
        try await campus.database.read {
            try !$0.people(where: "id = \(person) AND erasure_asked_at IS NOT NULL").isEmpty
        }
    }

    var job: Job {
        Job("campus-erasure", every: .minutes(10), on: campus.database) { transaction in
            let waiting = try transaction.values(
                "SELECT id FROM people WHERE erasure_asked_at IS NOT NULL", as: Int.self)
            if !waiting.isEmpty { try Tracer(campus).refresh(in: transaction) }
            for person in waiting { _ = try finish(person, in: transaction) }
        }
    }

    /// Every other table that names them follows by its foreign key.
    func delete(_ person: Person.ID, in transaction: Transaction) throws {
        try transaction.lock("tracing")
        try transaction.execute("DELETE FROM people WHERE id = \(person)")
        try campus.push.forget(String(person), in: transaction)
        try campus.outbox.cancel(topic: Person.auditName(person), in: transaction)
    }

    private func finish(_ person: Person.ID, in transaction: Transaction) throws -> Bool {
        guard try !isHeld(person, in: transaction) else { return false }
        try delete(person, in: transaction)
        let action = Phrase(en: "Erased a person", es: "Borró a una persona", pt: "Excluiu uma pessoa")
        try campus.audit.record(action, by: "cerca", about: Person.auditName(person), in: transaction)
        return true
    }

    /// While they must stay home, may be infectious, or have lately exposed people whom nobody has yet warned.
    private func isHeld(_ person: Person.ID, in transaction: Transaction) throws -> Bool {
        guard try Standings(campus).standing(of: person, on: campus.today, in: transaction) == .free else {
            return true
        }
        return try transaction.value(
            """
            SELECT EXISTS (
                SELECT 1 FROM traces WHERE person_id = \(person) AND (infectious_until > \(campus.now)
                    OR infectious_until > \(campus.now - .days(14))
                    AND EXISTS (SELECT 1 FROM contacts WHERE case_id = traces.case_id AND state = 'pending')))
            """)
    }

    private func deleteWhatNoCaseNeeds(of person: Person.ID, in transaction: Transaction) throws {
        let unneeded: SQL = """
            NOT EXISTS (
                SELECT 1 FROM traces
                WHERE (traces.person_id = \(person) OR case_id IN (SELECT case_id FROM findings WHERE findings.person_id = \(person)))
                    AND ended_at > infectious_from AND started_at < infectious_until + \(Records.longest.wholeMilliseconds))
            """
        try transaction.execute("DELETE FROM stays WHERE person_id = \(person) AND \(unneeded)")
        try transaction.execute(
            "DELETE FROM encounters WHERE (first_id = \(person) OR second_id = \(person)) AND \(unneeded)")
        try transaction.execute(
            "DELETE FROM meetings WHERE (person_id = \(person) OR scanned_id = \(person)) AND \(unneeded)")
    }
}
