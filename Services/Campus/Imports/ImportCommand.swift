import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaLocalTime
import CercaServiceHost
import CercaTableFlags
import CercaText

/// `import KIND FILE`.
enum ImportCommand {
    private static let dryRun = Option(switch: "dry-run", "Report every effect, but change nothing.")
    private static let maxRejected = Option(
        "max-rejected", .integer(0...ImportLimits.rows),
        "Fail if more rows than this are rejected. Default: 3, or 1% if that is more; with --replace, 0.")
    private static let replace = Option(
        switch: "replace", "Take away what is held for the term and is not in the file.")
    private static let firstDay = Option("first-day", .day, "The term's first day, for rows that give none.")
    private static let lastDay = Option("last-day", .day, "The term's last day, for rows that give none.")
    private static let monday = Option("monday", .integer(0...2), "Monday's number, where weekdays are numbers.")

    static let group = Command(
        "import", "Import people, rooms, classes, stays, encounters or results.",
        subcommands: ImportKind.allCases.map(command))

    private static func command(for kind: ImportKind) -> Command {
        var options = [dryRun.spec, maxRejected.spec]
        if kind.hasTerm { options += [replace.spec, firstDay.spec, lastDay.spec] }
        if kind == .stays { options.append(StaysFeature.limitOption.spec) }
        if kind == .timetable { options.append(monday.spec) }
        options += TableFlags.optionsInLocalTime + [LocalTime.option.spec] + StoreLocation.options
        return Command(
            kind.rawValue, ImportWords.purpose(of: kind)[.english], details: ImportWords.columns(of: kind)[.english],
            options: options, operands: .one("FILE")
        ) { try await run(kind, $0) }
    }

    private static func run(_ kind: ImportKind, _ invocation: Invocation) async throws {
        var request = ImportRequest(kind, from: .path(invocation.operands.first ?? ""))
        request.table = try TableFlags.given(in: invocation)
        request.table.monday = try invocation[monday]
        request.utcOffset = try TableFlags.offset(in: invocation)
        request.term = try Term(first: invocation[firstDay], last: invocation[lastDay])
        (request.isDryRun, request.replaces) = try (invocation[dryRun], invocation[replace])
        request.rejectionLimit = try invocation[maxRejected]
        let progress = ProgressLine()
        request.progress = { progress.show($0, fraction: $1) }
        let campus = try await CampusService.open(invocation).campus
        let importer = Importer(campus, stayLimit: try invocation[StaysFeature.limitOption])
        let summary: ImportSummary
        do {
            defer { progress.clear() }
            summary = try await importer.run(request, by: .operatorShell)
        }
        for line in summary.problems + ImportWords.notes(on: summary).map({ $0[.english] }) {
            invocation.note(line.printable)
        }
        try invocation.finish(summary, text: text(of: summary))
        if let refusal = summary.refusal { throw Failure(refusal) }
    }

    private static func text(of summary: ImportSummary) -> String {
        var lines = [
            "Read \(summary.read.grouped): \(summary.accepted.grouped) accepted, \(summary.duplicate.grouped) duplicate, "
                + "\(summary.rejected.grouped) rejected."
        ]
        lines += ImportWords.effects(of: summary).map { "\($0.title[.english]): \($0.count.grouped)." }
        for change in summary.health?.standings ?? [] {
            let (before, after) = (ImportWords.standing(change.before), ImportWords.standing(change.after))
            lines.append("\(change.name.printable): \(after[.english]) (before: \(before[.english])).")
        }
        if (summary.health?.contactsAdded ?? 0) > 0 { lines.append(ImportWords.warnsNobody[.english]) }
        if !summary.isImported { lines.append("Nothing was changed.") }
        return lines.joined(separator: "\n")
    }
}
