import CercaBase
import GAEN

/// Finds which advertisements came from the people whose GAEN keys are in an export file.
public struct ExportMatcher: Sendable {
    /// What one file gave.
    public struct Outcome: Hashable, Sendable {
        public let summary: ExportSummary
        /// In the file's order. A key that the file repeats is here once as new and once as revised, at most.
        public let matches: [KeyMatch]
    }

    /// The most keys of one file that may have been heard. It bounds the memory that a hostile file can take.
    public static let matchLimit = 100_000

    /// One reader cannot keep more than this many busy.
    private static let coresPerFile = 8

    private let heard: [RollingIdentifier: [Advertisement]]
    private let filter: IdentifierFilter
    private let path: MatchPath
    let cores: Int

    public init(advertisements: [Advertisement], path: MatchPath = .fastest, cores: Int = Cores.all) {
        heard = Dictionary(grouping: advertisements, by: \.identifier)
        filter = IdentifierFilter(identifiers: heard.keys.lazy.map(\.bytes))
        self.path = path
        self.cores = cores
    }

    /// Streams the file through the cores in bounded memory. It throws unless the signature satisfies `trust`.
    ///
    /// `progress` is given a rising fraction of the file, and 1 only on success.
    /// It throws `CancellationError` when the task is cancelled, and otherwise `Failure`.
    public func matches(
        in file: ExportFile, trusting trust: ExportTrust, progress: @Sendable (Double) -> Void = { _ in }
    ) async throws -> Outcome {
        try Task.checkCancellation()
        let reader = try ExportReader(file, trusting: trust)
        let suspects = try await screen(reader, named: file.name, progress: progress)
        let summary = try reader.trustedSummary()
        let matches = try confirm(suspects)
        progress(1)
        return Outcome(summary: summary, matches: matches)
    }

    /// Inflating is serial, so this task reads while others run the kernel on what it has read.
    private func screen(
        _ reader: ExportReader, named name: String, progress: (Double) -> Void
    ) async throws -> [KeyRecord] {
        try await withThrowingTaskGroup(of: Suspects.Share.self) { group in
            var suspects = Suspects(fileName: name)
            var (started, running) = (0, 0)
            while let records = try reader.nextRecords() {
                try Task.checkCancellation()
                let number = started
                started += 1
                if cores > 1 {
                    group.addTask { (number, filter.suspects(among: records, using: path)) }
                    running += 1
                } else {
                    try suspects.add((number, filter.suspects(among: records, using: path)))
                }
                if running >= min(cores, Self.coresPerFile), let share = try await group.next() {
                    running -= 1
                    try suspects.add(share)
                }
                if reader.fractionRead < 1 { progress(reader.fractionRead) }
            }
            for try await share in group { try suspects.add(share) }
            return suspects.inOrder
        }
    }

    private func confirm(_ suspects: [KeyRecord]) throws -> [KeyMatch] {
        var matches: [KeyMatch] = []
        var matched: [Bool: Set<[UInt8]>] = [:]
        for record in suspects {
            try Task.checkCancellation()
            guard let key = record.key, matched[record.isRevised]?.contains(key.key.bytes) != true,
                let match = KeyMatch(key: key, isRevised: record.isRevised, heard: heard)
            else { continue }
            matched[record.isRevised, default: []].insert(key.key.bytes)
            matches.append(match)
        }
        return matches
    }
}
