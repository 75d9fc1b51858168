import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaTables

/// The writing of one file, and what has come of it so far.
final class ImportWork {
    let request: ImportRequest
    let campus: Campus
    let stays: Stays
    let actor: Actor
    let transaction: Transaction
    let now: Instant
    var intake: Intake
    var changes = ImportChanges()
    var health = HealthEffects()
    private let file: CheckedFile

    init(_ file: CheckedFile, request: ImportRequest, importer: Importer, actor: Actor, transaction: Transaction) {
        self.file = file
        self.request = request
        campus = importer.campus
        stays = Stays(importer.campus, limit: importer.stayLimit)
        self.actor = actor
        self.transaction = transaction
        now = campus.now
        intake = file.intake
    }

    func reject(line: Int, _ reason: String) {
        intake.reject(Failure("\(file.name), line \(line): \(reason)"))
    }

    func count(isNew: Bool) {
        intake.count(isNew ? .accepted : .duplicate)
    }

    /// Hands over the items a statement's worth at a time, and shows the progress.
    func inBatches<Item>(_ items: [Item], _ write: (ArraySlice<Item>) throws -> Void) rethrows {
        for batch in items.batches {
            request.progress("Writing", Double(batch.startIndex) / Double(items.count))
            try write(batch)
        }
    }

    func summary() throws -> ImportSummary {
        var summary = file.summary
        guard intake.read == summary.read else {
            throw Failure("\(summary.read) rows were read but \(intake.read) accounted for, so nothing was imported")
        }
        (summary.accepted, summary.duplicate, summary.rejected) = (intake.accepted, intake.duplicate, intake.rejected)
        (summary.problems, summary.changes) = (intake.problems, changes)
        // A replacement would remove whatever an unreadable row stood for.
        let limit = request.rejectionLimit ?? (request.replaces ? 0 : nil)
        do {
            try intake.requireEnough(in: file.name, of: "rows", limit: limit, countingDuplicates: true)
        } catch {
            summary.refusal = error.description
        }
        return summary
    }
}
