import CercaBase
import CercaTables

/// Counts what becomes of one file's rows, and decides whether enough were good for the rest to be trusted.
struct Intake {
    enum Outcome {
        case accepted, duplicate
    }

    /// Ends the import, where a `Failure` would only reject the row.
    struct Stop: Error {
        let reason: String
    }

    static let cutShort = "the file ends in the middle of a row; download or export it again"
    private static let problemsShown = 10

    private(set) var accepted = 0
    private(set) var duplicate = 0
    private(set) var rejected = 0
    private(set) var problems: [String] = []

    var read: Int { accepted + duplicate + rejected }

    init() {}

    /// Hands every row to `take`. A row of totals repeats the others, so it counts as a duplicate.
    @inline(__always)
    init(reading table: TableReader, for request: ImportRequest, take: (Row) throws -> Outcome) throws {
        var cut: Failure?
        while let row = try table.next() {
            if read.isMultiple(of: 1 << 14) { try request.progress(table.name, table.fractionRead ?? 0) }
            cut = nil
            do {
                count(row.isTotals ? .duplicate : try take(row))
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
        try requireEnough(in: table.name, of: "rows", limit: request.rejectionLimit)
    }

    mutating func count(_ outcome: Outcome) {
        if outcome == .accepted { accepted += 1 } else { duplicate += 1 }
    }

    mutating func reject(_ failure: Failure) {
        rejected += 1
        if problems.count < Self.problemsShown { problems.append(failure.description) }
    }

    /// Without a limit, a few slips pass, and are reported: three, or one in a hundred.
    func requireEnough(in name: String, of items: String, limit: Int?) throws(Failure) {
        let allowed = limit ?? min(max(read / 100, 3), accepted - 1)
        if accepted > 0, rejected <= allowed { return }
        guard let first = problems.first else { throw Failure("\(name) has no \(items) with data") }
        let remedy = accepted == 0 ? "" : "; correct them, or leave them out with --max-rejected \(rejected)"
        throw Failure("\(rejected.grouped) of \(read.grouped) \(items) cannot be read\(remedy). The first: \(first)")
    }
}
