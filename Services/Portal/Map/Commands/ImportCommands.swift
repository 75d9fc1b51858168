import CercaBase
import CercaCommands
import CercaServiceHost
import CercaTableFlags

enum ImportCommands {
    private static let dryRun = Option(switch: "dry-run", "Check the files and report, but change nothing.")
    private static let maxRejected = Option(
        "max-rejected", .integer(0...1_000_000_000),
        "Fail if a file has more unreadable rows than this. Default: 3, or 1% if that is more.")
    private static let level = Option<AreaLevel?>("level", .choice, "The size of the areas, if the guess is wrong.")
    private static let label = Option(
        "label", .label, "What the page calls these populations. Default: the file's name.")
    private static let id = Option("id-property", .text("NAME"), "The property with the code that tables use.")
    private static let name = Option("name-property", .text("NAME"), "The property with the area's name.")
    private static let parent = Option("parent-property", .text("NAME"), "The property with the area's state.")
    private static let kind = Option<CaseKind?>("kind", .choice, "What a table counts, if its name does not say.")
    private static let counts = Option<ImportRequest.Counting?>(
        "counts", .choice, "Whether a table has each day's new cases or running totals.")
    private static let addRepeats = Option(switch: "add-repeats", "Add up rows that have the same area and day.")
    private static let common = [dryRun.spec, maxRejected.spec] + StoreLocation.options

    static let areas = Command(
        "import-areas", "Put the outlines of a GeoJSON file on the case map.",
        details: """
            They replace the areas of the same level. Without a file of states, states are drawn from the \
            municipalities. Positions must be longitudes and latitudes.
            """,
        options: [level.spec, id.spec, name.spec, parent.spec, label.spec] + common, operands: .one("FILE")
    ) { try await run(.areas, $0) }

    static let population = Command(
        "import-population", "Give the case map the populations for its rates.",
        details: "A table needs the columns area and population. It replaces the one imported before.",
        options: [label.spec] + TableFlags.optionsWithoutZone + common, operands: .oneOrMore("FILE")
    ) { try await run(.population, $0) }

    static let cases = Command(
        "import-cases", "Put a new release of cases on the case map.",
        details: """
            Each file is Mexico's open data with a row per person, a table with a column per day, or a table with \
            the columns area, date and cases (or suspected, negative, deaths). Together they replace the last \
            release of the same kind and level, all at once.
            """,
        options: [kind.spec, level.spec, counts.spec, addRepeats.spec] + TableFlags.optionsWithoutZone + common,
        operands: .oneOrMore("FILE")
    ) { try await run(.cases, $0) }

    private static func run(_ part: MapStore.Part, _ invocation: Invocation) async throws {
        var request = ImportRequest(part, paths: invocation.operands)
        request.table = try TableFlags.given(in: invocation)
        (request.level, request.kind, request.counting) = try (invocation[level], invocation[kind], invocation[counts])
        (request.idProperty, request.nameProperty) = try (invocation[id], invocation[name])
        (request.parentProperty, request.label) = try (invocation[parent], invocation[label])
        (request.addsRepeats, request.isDryRun) = try (invocation[addRepeats], invocation[dryRun])
        request.rejectionLimit = try invocation[maxRejected]
        let progress = ProgressLine()
        request.progress = { progress.show("Reading \($0.printable)", fraction: $1) }
        let importer = try await CaseMap.open(invocation).importer
        let report: ImportReport
        do {
            defer { progress.clear() }
            report = try await importer.run(request)
        }
        for line in report.problems + report.notes { invocation.note(line.printable) }
        try invocation.finish(report, text: report.text(isDryRun: request.isDryRun))
    }
}

extension ImportReport {
    fileprivate func text(isDryRun: Bool) -> String {
        var lines = [
            "Read \(read.grouped): \(accepted.grouped) accepted, \(duplicate.grouped) duplicate, "
                + "\(rejected.grouped) rejected."
        ]
        if let states, let municipalities {
            let smaller = municipalities.counting("municipality", plural: "municipalities")
            lines.append("The map has \(states.counting("state")) and \(smaller).")
        }
        if let population { lines.append("Population: \(population.grouped).") }
        if let firstDay, let lastDay {
            let totals = CaseKind.allCases.compactMap { kind in self[kind].map { "\($0.grouped) \(kind)" } }
            lines.append("From \(firstDay) to \(lastDay): \(totals.joined(separator: ", ")).")
            lines.append("Confirmed and unassigned to any area: \((unassigned ?? 0).grouped).")
        }
        if !changed { lines.append(isDryRun ? "This was a dry run; nothing changed." : "The map had this already.") }
        return lines.joined(separator: "\n")
    }
}

extension ValueKind<String> {
    fileprivate static let label = ValueKind("TEXT", rule: "some text of up to \(MapLimits.text) bytes") {
        (1...MapLimits.text).contains($0.utf8.count) ? $0 : nil
    }
}
