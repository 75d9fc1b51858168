import CercaBase
import CercaCommands
import CercaGeo
import CercaServiceHost
import CercaText
import CercaTrackingAPI

enum FileCommands {
    private static let member = Option(required: "member", .text("EMAIL"), "Whose history it joins.")
    private static let network = Option("network", .integer(1...Int.max, name: "ID"), "For someone invited to several.")
    private static let dryRun = Option(switch: "dry-run", "Count, and store nothing.")
    private static let format = Option("format", .choice, default: TrackFormat.geojson, "What to write.")
    private static let from = Option("from", .day, "The first day. Default: the start of their history.")
    private static let to = Option("to", .day, "The last day. Default: its end.")

    static let analyze = Command(
        "analyze", "Count the points of a GPX or NMEA file, and find its trips. It needs no store.",
        operands: .one("FILE")
    ) { invocation in
        let analysis = TrackAnalysis(try TrackFile(path: invocation.operands.joined()))
        try invocation.finish(analysis, text: analysis.text)
    }

    static let importTrack = Command(
        "import-track", "Add a GPX or NMEA file to a member's history.",
        details: "Points from when their sharing was off are left out. Running it twice changes nothing.",
        options: [member.spec, network.spec, dryRun.spec] + StoreLocation.options, operands: .one("FILE")
    ) { invocation in
        let (tracking, owner) = try await open(invocation, for: invocation[member])
        let file = try TrackFile(path: invocation.operands.joined())
        let (isDryRun, progress) = (try invocation[dryRun], ProgressLine())
        let receipt = try await TrackImport(tracking: tracking, isDryRun: isDryRun).add(file, to: owner.id) {
            progress.show("Importing", fraction: $0)
        }
        progress.clear()
        if !isDryRun, receipt.accepted > 0 {
            let action = Phrase(en: "Imported a track", es: "Importó un recorrido", pt: "Importou um trajeto")
            try await tracking.database.write {
                try History(tracking).record(action, by: "shell", about: owner, in: $0)
            }
        }
        var lines = [FileWords.summary(receipt)[.english]]
        lines += receipt.rejections.map { "  \(FileWords.reason($0.reason)[.english]): \($0.count)" }
        if isDryRun { lines.append("This was a dry run: nothing was stored.") }
        try invocation.finish(receipt, text: lines.joined(separator: "\n"))
    }

    static let export = Command(
        "export", "Write a member's points to standard output, in order of time. The member is shown that you did.",
        options: [format.spec, from.spec, to.spec, network.spec] + StoreLocation.options, operands: .one("EMAIL")
    ) { invocation in
        let (tracking, owner) = try await open(invocation, for: invocation.operands.joined())
        let period = try DateRange(from: invocation[from], to: invocation[to]).period(in: tracking.time)
        let export = TrackExport(tracking: tracking, format: try invocation[format])
        try await export.write(period, of: owner.id, for: .operatorShell) { try StandardStream.output.write($0) }
    }

    private static func open(_ invocation: Invocation, for email: String) async throws -> (Tracking, Member) {
        let (tracking, chosen) = (try await Tracking.open(invocation), try invocation[network])
        return (tracking, try await tracking.database.read { try $0.member(email: email, network: chosen) })
    }
}
