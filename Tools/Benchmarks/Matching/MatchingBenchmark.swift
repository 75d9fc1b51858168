import CercaBase
import CercaCommands
import CercaCryptography
import CercaMatching
import DP3T
import GAEN

enum MatchingBenchmark {
    private enum Input: String, CaseIterable, Encodable {
        case bin = "export.bin"
        case zip = "signed zips"
        case dp3t = "DP-3T batch"
    }

    private struct Figure: Encodable {
        let input: Input
        let path: MatchPath
        var keysPerProcessorSecond = 0
        var keysPerWallSecond = 0
    }

    private struct Output: Encodable {
        let size: Workload.Size
        let cores: Int
        let figures: [Figure]

        var text: String {
            let rows = figures.map {
                [$0.input.rawValue, $0.path.rawValue, $0.keysPerProcessorSecond.grouped, $0.keysPerWallSecond.grouped]
            }
            return TextTable.render(
                [["From", "Path", "Keys per CPU second", "Keys per second"]] + rows, labelColumns: 2)
        }
    }

    private static let least = Workload.plantedMatches
    private static let folder = Option(
        "folder", .text("DIR"), "Keep the workload here, for a peer or a later run. Default: a temporary folder.")
    private static let keys = Option("keys", .integer(least...100_000_000), default: 2_100_000, "How many GAEN keys.")
    private static let dp3tKeys = Option(
        "dp3t-keys", .integer(least...1_000_000), default: 100_000, "How many DP-3T keys, each 1 to 14 days old.")
    private static let sightings = Option(
        "sightings", .integer(least...2_000_000), default: 10_000, "How many sightings under each protocol.")
    private static let rounds = Option(
        "rounds", .integer(0...100), default: 3, "Report the best of this many. With 0, only write the workload.")
    private static let cores = Option("cores", .integer(1...1024), default: 1, "How many cores to match on.")
    private static let path = Option<MatchPath?>("path", .choice, "Measure only this path.")

    static let command = Command(
        "matching", "Match two weeks of keys on every path that this processor has.",
        details: """
            Each figure covers indexing the sightings, reading the files and matching, and a run that misses any of \
            the \(least) planted matches fails. For a peer, the folder has the keys as export-N.zip and export-N.bin, \
            and the sightings as sightings.csv and, 16 bytes each, as identifiers.bin.
            """,
        options: [folder.spec, keys.spec, dp3tKeys.spec, sightings.spec, rounds.spec, cores.spec, path.spec]
    ) { invocation in
        let paths = try invocation[path].map { [$0] } ?? MatchPath.available
        guard paths.allSatisfy(MatchPath.available.contains) else { throw Failure("this processor lacks that path") }
        let scratch = try TemporaryFolder()
        defer { withExtendedLifetime(scratch) {} }
        let size = try Workload.Size(
            keys: invocation[keys], dp3tKeys: invocation[dp3tKeys], sightings: invocation[sightings])
        let workload = Workload(size: size, folder: try invocation[folder] ?? scratch.path)
        try workload.write { invocation.note("Writing the workload to \(workload.folder.printable)") }

        var figures = Input.allCases.flatMap { input in paths.map { Figure(input: input, path: $0) } }
        // Every case runs once in each round, so that a busy spell cannot fall on one of them alone.
        for _ in 0..<(try invocation[rounds]) {
            for index in figures.indices { try await improve(&figures[index], on: workload, cores: invocation[cores]) }
        }
        let output = try Output(size: size, cores: invocation[cores], figures: invocation[rounds] > 0 ? figures : [])
        try invocation.finish(output, text: output.figures.isEmpty ? workload.folder : output.text)
    }

    private static func improve(_ figure: inout Figure, on workload: Workload, cores: Int) async throws {
        let stopwatch = Stopwatch()
        let (keys, matches) = try await match(figure.input, of: workload, path: figure.path, cores: cores)
        let seconds = (processor: stopwatch.processorSeconds, wall: stopwatch.wallSeconds)
        guard matches == Workload.plantedMatches else {
            throw Failure(
                "\(figure.path) found \(matches) of \(Workload.plantedMatches) in the \(figure.input.rawValue)")
        }
        func rate(_ seconds: Double) -> Int { Int(Double(keys) / max(seconds, 1e-9)) }
        figure.keysPerProcessorSecond = max(figure.keysPerProcessorSecond, rate(seconds.processor))
        figure.keysPerWallSecond = max(figure.keysPerWallSecond, rate(seconds.wall))
    }

    private static func match(
        _ input: Input, of workload: Workload, path: MatchPath, cores: Int
    ) async throws -> (keys: Int, matches: Int) {
        if input == .dp3t {
            let contacts = ExposureRules().contacts(from: workload.handshakes)
            let outcome = try ContactMatcher(contacts: contacts, path: path, cores: cores)
                .outcome(ofProtobuf: File.read(workload.batchPath, limit: Batch.byteLimit))
            return (outcome.keyCount, outcome.matches.count)
        }
        let key = try VerifyingKey(pem: File.read(workload.publicKeyPath, limit: 1 << 10).text)
        let files = workload.exportPaths(ending: input == .zip ? "zip" : "bin").map(ExportFile.init(path:))
        let outcomes = try await ExportMatcher(advertisements: workload.advertisements, path: path, cores: cores)
            .matches(in: files, trusting: input == .zip ? .key(key) : .unchecked)
        return (outcomes.reduce(0) { $0 + $1.summary.keyCount }, outcomes.reduce(0) { $0 + $1.matches.count })
    }
}
