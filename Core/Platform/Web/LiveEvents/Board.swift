/// Who follows what on this replica, and what each is owed.
struct Board {
    private struct Topic {
        let state: LiveState
        var readers: Set<Reader> = []
        /// Nil until it has been read.
        var items: [String: LiveState.Item]?
    }

    private var readers: Set<Reader> = []
    /// They have been sent nothing yet.
    private var newcomers: Set<Reader> = []
    private var streams: [String: Set<Reader>] = [:]
    private var topics: [String: Topic] = [:]
    private var endingsSeen: Int?

    mutating func add(_ reader: Reader) {
        readers.insert(reader)
        newcomers.insert(reader)
        for name in reader.cursor.streams { streams[name, default: []].insert(reader) }
        for state in reader.states { topics[state.key, default: Topic(state: state)].readers.insert(reader) }
    }

    mutating func remove(_ reader: Reader) {
        readers.remove(reader)
        newcomers.remove(reader)
        for name in reader.cursor.streams {
            streams[name]?.remove(reader)
            if streams[name]?.isEmpty == true { streams[name] = nil }
        }
        for key in reader.states.map(\.key) {
            topics[key]?.readers.remove(reader)
            if topics[key]?.readers.isEmpty == true { topics[key] = nil }
        }
    }

    /// Nil when nobody here cares about these wakes.
    func round(for wakes: Set<Wake>) -> Round? {
        var audiences: [String: Set<Reader>] = [:]
        var keys = Set(newcomers.flatMap(\.states).map(\.key).filter { topics[$0]?.items == nil })
        for reader in newcomers {
            for name in reader.cursor.streams { audiences[name, default: []].insert(reader) }
        }
        for wake in wakes {
            switch wake {
            case .stream(let name): audiences[name] = streams[name]
            case .state(let key): keys.insert(key)
            case .everything:
                audiences = streams
                keys.formUnion(topics.keys)
            }
        }
        guard let endingsAfter = (newcomers.map(\.endingsSeen) + [endingsSeen].compactMap { $0 }).min() else {
            return nil
        }
        var round = Round(endingsAfter: endingsAfter)
        for (name, readers) in audiences {
            round.streams[name] = (readers, readers.lazy.map { $0.cursor[name] }.min() ?? 0)
        }
        round.states = keys.compactMap { topics[$0] }.map { ($0.state, $0.items ?? [:]) }
        let mayEnd = !wakes.isDisjoint(with: [.everything, .stream(StoredEvent.endings)])
        return mayEnd || !newcomers.isEmpty || !round.streams.isEmpty || !round.states.isEmpty ? round : nil
    }

    mutating func deliver(_ findings: Round.Findings, of round: Round) {
        // First, so that those who are dismissed get nothing else from this snapshot.
        if !findings.endings.isEmpty {
            for reader in readers where findings.endings[reader.name] ?? 0 > reader.endingsSeen { reader.dismiss() }
        }
        endingsSeen = max(endingsSeen ?? round.endingsAfter, findings.endings.values.max() ?? 0)
        for reader in newcomers { reader.greet() }
        for (name, batch) in findings.batches {
            for reader in round.streams[name]?.readers ?? [] { reader.receive(batch, of: name) }
        }
        for (key, reading) in findings.states {
            topics[key]?.items = reading.items
            send(reading.changes, of: key)
        }
        for reader in newcomers {
            for state in reader.states { reader.stream.send(state.opening(with: topics[state.key]?.items ?? [:])) }
        }
        newcomers = []
    }

    private func send(_ changes: [String: [UInt8]], of key: String) {
        guard !changes.isEmpty else { return }
        let all = changes.values.reduce(into: []) { $0 += $1 } as [UInt8]
        for reader in topics[key]?.readers ?? [] where !newcomers.contains(reader) {
            let only = reader.states.first { $0.key == key }?.only
            reader.stream.send(only?.flatMap { changes[$0] ?? [] } ?? all)
        }
    }
}
