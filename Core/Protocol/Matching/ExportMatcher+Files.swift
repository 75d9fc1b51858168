import CercaBase
import GAEN

extension ExportMatcher {
    /// One outcome for each file, in order, or an error if any file fails. Several files are read at once when there
    /// are cores to spare. `progress` is given a rising fraction in which every file weighs the same.
    public func matches(
        in files: [ExportFile], trusting trust: ExportTrust, progress: @escaping @Sendable (Double) -> Void = { _ in }
    ) async throws -> [Outcome] {
        let tally = Locked((total: 0.0, byFile: [Double](repeating: 0, count: files.count)))
        let outcomes = try await withThrowingTaskGroup(of: (index: Int, outcome: Outcome).self) { group in
            var finished: [(index: Int, outcome: Outcome)] = []
            for (index, file) in files.enumerated() {
                // Reading a zip costs about as much as matching its keys, so each file keeps two cores busy.
                if index >= max(cores / 2, 1), let next = try await group.next() { finished.append(next) }
                group.addTask {
                    let outcome = try await matches(in: file, trusting: trust) { fraction in
                        tally.withLock { tally in
                            tally.total += (fraction - tally.byFile[index]) / Double(files.count)
                            tally.byFile[index] = fraction
                            progress(min(tally.total, 1.nextDown))
                        }
                    }
                    return (index, outcome)
                }
            }
            for try await next in group { finished.append(next) }
            return finished.sorted { $0.index < $1.index }.map(\.outcome)
        }
        progress(1)
        return outcomes
    }
}
