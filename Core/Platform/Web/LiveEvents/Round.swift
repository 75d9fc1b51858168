import CercaStorage

/// Everything that one wake needs from the store, for all the readers of a replica. It is read from one snapshot.
struct Round: Sendable {
    private static let batchLimit = 200

    struct Batch: Sendable {
        var events: [StoredEvent] = []
        let lastID: Int

        var isPartial: Bool { events.count == Round.batchLimit }
    }

    struct Findings: Sendable {
        var endings: [String: Int]
        var batches: [String: Batch] = [:]
        var states: [String: LiveState.Reading] = [:]
    }

    var endingsAfter: Int
    /// Who is to be served from each stream, and the least id that any of them has.
    var streams: [String: (readers: Set<Reader>, after: Int)] = [:]
    var states: [(state: LiveState, known: [String: LiveState.Item])] = []

    func read(in transaction: Transaction) throws -> Findings {
        var findings = Findings(endings: try transaction.endings(after: endingsAfter))
        let lastIDs = try transaction.lastIDs(of: Array(streams.keys))
        for (name, wanted) in streams {
            var batch = Batch(lastID: lastIDs[name] ?? 0)
            if batch.lastID > wanted.after {
                batch.events = try transaction.events(of: name, after: wanted.after, limit: Self.batchLimit)
            }
            findings.batches[name] = batch
        }
        for (state, known) in states { findings.states[state.key] = try state.reading(since: known, in: transaction) }
        return findings
    }
}
