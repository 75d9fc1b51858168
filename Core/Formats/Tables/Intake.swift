import CercaBase

/// Counts what becomes of one file's rows, and decides whether enough were good for the rest to be trusted.
package struct Intake: Sendable {
    package enum Outcome {
        case accepted, duplicate
    }

    /// Ends the import, where a `Failure` would only reject the row.
    package struct Stop: Error {
        let reason: String

        package init(reason: String) {
            self.reason = reason
        }
    }

    package static let cutShort = "the file ends in the middle of a row; download or export it again"

    package private(set) var accepted = 0
    package private(set) var duplicate = 0
    package private(set) var rejected = 0
    package private(set) var problems: [String] = []
    private let problemsShown: Int

    package var read: Int { accepted + duplicate + rejected }

    package init(problemsShown: Int = 10) {
        self.problemsShown = problemsShown
    }

    /// Hands every row to `take`, which gives nil for one that it will count later.
    package mutating func read(
        _ table: TableReader, progress: (Double) throws -> Void, take: (Row) throws -> Outcome?
    ) throws {
        var cut: Failure?
        while let row = try table.next() {
            if table.rowsRead % (1 << 14) == 1 { try progress(table.fractionRead ?? 0) }
            cut = nil
            do {
                if let outcome = try take(row) { count(outcome) }
            } catch let stop as Stop {
                throw row.failure(stop.reason)
            } catch let failure as Failure {
                if table.metAmbiguity { throw failure }
                if row.isShort, !row.isRemark {
                    cut = row.failure(Self.cutShort)
                }
                reject(failure)
            }
        }
        if let cut { throw cut }
    }

    package mutating func count(_ outcome: Outcome, rows: Int = 1) {
        if outcome == .accepted { accepted += rows } else { duplicate += rows }
    }

    package mutating func reject(_ failure: Failure) {
        rejected += 1
        if problems.count < problemsShown { problems.append(failure.description) }
    }

    /// Without a limit, a few slips pass, and are reported: three, or one in a hundred.
    /// With `countingDuplicates`, a file may be all of rows that are held already.
    package func requireEnough(
        in name: String, of items: String, limit: Int?, countingDuplicates: Bool = false
    ) throws(Failure) {
        let good = accepted + (countingDuplicates ? duplicate : 0)
        let allowed = limit ?? min(max(read / 100, 3), good - 1)
        if good > 0, rejected <= allowed { return }
        guard let first = problems.first else { throw Failure("\(name) has no \(items) with data") }
        let remedy = good == 0 ? "" : "; correct them, or leave them out with --max-rejected \(rejected)"
        throw Failure("\(rejected.grouped) of \(read.grouped) \(items) cannot be read\(remedy). The first: \(first)")
    }
}
