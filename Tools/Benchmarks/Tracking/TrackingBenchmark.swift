import CercaBase
import CercaCommands
import CercaServiceHost
import CercaTracking
import FoundationEssentials

enum TrackingBenchmark {
    private struct Output: Encodable {
        let ingest: IngestRace
        let streams: LiveAudience
    }

    private static let data = Option(
        "data", .text("DIR"),
        "Work in a new folder inside this one, to measure its disk. Default: the temporary folder.")
    private static let points = Option(
        "points", .integer(1...200_000), default: 20_000, "How many points are sent in each turn.")
    private static let commits = Option(
        "commits", .integer(1...200_000), default: 2000, "How many rows SQLite alone commits in each turn.")
    private static let connections = Option(
        "connections", .integer(1...1000), default: 64, "How many connections send points, for as many members.")
    private static let streams = Option(
        "streams", .integer(1...19_000), default: 10_000, "How many members follow their chats.")
    private static let turns = Option("turns", .integer(1...25), default: 5, "Report the median of this many turns.")

    static let command = Command(
        "tracking", "Send points to the tracking service, then hold many live streams open.",
        details: """
            Both go to cerca-tracking serve, on SQLite. Points come one a request, in Traccar Client's form, and take \
            turns with a bare loop of one-row commits on the same disk. Then a message to the channel is timed until \
            every stream has it, in turn with and without a reader that has stalled. It fails unless every point is \
            stored and every message is delivered.
            """,
        options: [data.spec, points.spec, commits.spec, connections.spec, streams.spec, turns.spec]
    ) { invocation in
        let temporary = try TemporaryFolder()
        let folder = try (invocation[data] ?? temporary.path) + "/cerca-bench-" + RandomSource.secure.bytes(8).hex
        try File.createPrivateFolder(folder)
        defer { withExtendedLifetime(temporary) { try? FileManager.default.removeItem(atPath: folder) } }
        let flags = ["--data", folder]
        let tracking = try await TrackingService.open(Invocation(flags, taking: Host.options + TrackingService.options))
            .tracking

        invocation.note("Sending points")
        let sizes = try IngestRace.Sizes(
            points: invocation[points], commits: invocation[commits], connections: invocation[connections],
            turns: invocation[turns])
        let ingest = try await IngestRace(sizes, on: tracking, folder: folder)
        invocation.note("Signing \(try invocation[streams].grouped) members in")
        let audience = try await LiveAudience(of: invocation[streams], turns: sizes.turns, on: tracking, flags: flags)
        try invocation.finish(Output(ingest: ingest, streams: audience), text: "\(ingest.text)\n\n\(audience.text)")
    }
}

extension [Double] {
    /// The upper one, of an even number.
    var median: Double { isEmpty ? 0 : sorted()[count / 2] }
}
