import CercaAccounts
import CercaAudit
import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaTables
import CercaText

/// Imports a file, all or nothing. It is read and checked first, so that the store is held only for the writing.
package struct Importer: Sendable {
    /// Ends a transaction whose work was only to be looked at.
    private struct Rollback: Error {
        let summary: ImportSummary
    }

    let campus: Campus
    /// For a stay with no end, in a room that has no limit of its own.
    let stayLimit: Duration

    package init(_ campus: Campus, stayLimit: Duration = Stays.usualLimit) {
        self.stayLimit = stayLimit
        self.campus = campus
    }

    /// Throws a `Failure` for a file that cannot be read. One with too many rejected rows gives a summary with a
    /// `refusal`. `alongside` joins the transaction of an import that is kept.
    @discardableResult
    package func run(
        _ request: ImportRequest, by actor: Actor,
        alongside: @escaping @Sendable (ImportSummary, Transaction) throws -> Void = { _, _ in }
    ) async throws -> ImportSummary {
        let file = try await onOwnThread { Result { try CheckedFile(request, campus: campus) } }.get().get()
        // Changes that were already due must not pass for the file's.
        if request.showsHealth { try await Tracer(campus).refresh() }
        do {
            return try await campus.database.write { transaction in
                var summary = try write(file, for: request, by: actor, in: transaction)
                guard !request.isDryRun, summary.refusal == nil else { throw Rollback(summary: summary) }
                summary.isImported = true
                try audit(summary, by: actor, in: transaction)
                try alongside(summary, transaction)
                return summary
            }
        } catch let rollback as Rollback {
            try await campus.database.write { try audit(rollback.summary, by: actor, in: $0) }
            return rollback.summary
        }
    }

    private func write(_ file: CheckedFile, for request: ImportRequest, by actor: Actor, in transaction: Transaction)
        throws -> ImportSummary
    {
        // It guards the directory and the cases too. Check-ins do not take it.
        try transaction.lock("tracing")
        let before = try request.showsHealth ? HealthSnapshot(campus, in: transaction) : nil
        let work = ImportWork(file, request: request, importer: self, actor: actor, transaction: transaction)
        try file.rows.write(work)
        if work.changes.peopleAdded + work.changes.peopleChanged > 0 {
            work.health.resultsMatched = try Results(campus).matchWaiting(in: transaction)
        }
        if work.intake.accepted + work.changes.removed + work.changes.ended > 0 {
            try transaction.noteChangeOfEverything()
        }
        var summary = try work.summary()
        if let before {
            request.progress("Tracing", 0)
            try Tracer(campus).refresh(mayRelease: true, in: transaction)
            summary.health = try HealthSnapshot(campus, in: transaction).adding(
                since: before, to: work.health, in: transaction)
        }
        return summary
    }

    private func audit(_ summary: ImportSummary, by actor: Actor, in transaction: Transaction) throws {
        let action = ImportWords.audited(summary)
        try campus.audit.record(action, by: actor.name, about: summary.kind.rawValue, in: transaction)
        try auditReading(of: summary, by: actor, in: transaction)
    }

    /// A summary that names people is a read of their health.
    func auditReading(of summary: ImportSummary, by actor: Actor, in transaction: Transaction) throws {
        for batch in (summary.health?.standings ?? []).batches {
            let subject = batch.map { Person.auditName($0.person) }.joined(separator: " ")
            try campus.audit.record(ImportWords.sawEffects, by: actor.name, about: subject, in: transaction)
        }
    }
}
