import CercaBase
import CercaCommands
import CercaPortal

enum CaseImportBenchmark {
    private struct Figure: Encodable {
        var processorSeconds = Double.infinity
        var wallSeconds = Double.infinity
        var peakBytes = 0

        mutating func improve(with run: ChildRun) {
            processorSeconds = min(processorSeconds, run.processorSeconds)
            wallSeconds = min(wallSeconds, run.wallSeconds)
            peakBytes = max(peakBytes, run.peakBytes)
        }

        var cells: [String] { [processorSeconds.rounded, wallSeconds.rounded, (peakBytes / 1_000_000).grouped] }
    }

    private struct Output: Encodable {
        let rows: Int
        let layout: CaseFile.Layout
        var cerca = Figure()
        var python = Figure()

        var text: String {
            let table = TextTable.render(
                [
                    ["", "CPU seconds", "Seconds", "Peak MB"], ["Cerca imports"] + cerca.cells,
                    ["Python's csv reads"] + python.cells,
                ], labelColumns: 1)
            let ratios = (cerca.processorSeconds / python.processorSeconds, cerca.wallSeconds / python.wallSeconds)
            return table + "\n\nOn \(rows.grouped) rows, Cerca takes \(ratios.0.rounded) of Python's CPU time "
                + "and \(ratios.1.rounded) of its time by the clock."
        }
    }

    /// Latin-1 is the cheapest decoding that Python has, and the only one that these files never fail.
    private static let script = """
        import collections, csv, sys
        reader = csv.reader(open(sys.argv[1], newline="", encoding="latin-1"))
        collections.deque(reader, maxlen=0)
        print(reader.line_num - 1)
        """

    private static let rows = Option("rows", .integer(1...CaseFile.rowLimit), default: 5_000_000, "How many rows.")
    private static let layout = Option(
        "layout", .choice, default: CaseFile.Layout.records, "A row per person, or per area and day.")
    private static let rounds = Option("rounds", .integer(1...100), default: 3, "Report the best of this many.")

    static let command = Command(
        "case-import", "Import a generated case file, and have Python's csv module merely read it.",
        details: """
            The import is a whole run of cerca-portal import-cases on a fresh SQLite store, and fails unless it finds \
            every confirmed case. The file takes about 175 bytes a row in the temporary folder.
            """,
        options: [rows.spec, layout.spec, rounds.spec]
    ) { invocation in
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        var output = try Output(rows: invocation[rows], layout: invocation[layout])
        let path = folder.path("cases.csv")
        invocation.note("Writing \(output.rows.counting("row"))")
        let confirmed = try CaseFile(output.layout, rows: output.rows, at: path).confirmed
        // They take turns, so that a busy spell cannot fall on one of them alone.
        for round in 0..<(try invocation[rounds]) {
            let flags = ["--json", "--data", folder.path("store-\(round)")]
            let ours = try ChildRun([Sibling.path(of: "cerca-portal"), "import-cases", path] + flags, in: folder)
            let report = try JSON.decode(ImportReport.self, from: ours.output)
            guard report.accepted == output.rows, report.confirmed == confirmed else {
                throw Failure("the import found \(report.confirmed ?? 0) of \(confirmed) confirmed cases")
            }
            let theirs = try ChildRun(["python3", "-c", script, path], in: folder)
            guard Int(theirs.output.text.trimmed) == output.rows else { throw Failure("Python missed some rows") }
            output.cerca.improve(with: ours)
            output.python.improve(with: theirs)
        }
        try invocation.finish(output, text: output.text)
    }
}
