/// Tallies by key, in bounded memory.
///
/// A full table forgets the half that was heard least often, oldest first. So in a flood of keys that each come once,
/// a key stays for good if it comes twice with fewer than half a table of others between.
struct Tallies<Key: Hashable> {
    private struct Entry {
        var tally: Tally
        var turn: Int
    }

    let capacity: Int
    private var entries: [Key: Entry] = [:]
    private var turn = 0

    init(capacity: Int) {
        self.capacity = capacity
    }

    var count: Int { entries.count }

    subscript(key: Key) -> Tally? { entries[key]?.tally }

    /// Gives the keys that were forgotten to make room.
    mutating func add(_ tally: Tally, to key: Key) -> [Key] {
        turn += 1
        if var entry = entries[key] {
            entry.tally.add(tally)
            entries[key] = Entry(tally: entry.tally, turn: turn)
            return []
        }
        let forgotten = entries.count < capacity ? [] : forgetHalf()
        entries[key] = Entry(tally: tally, turn: turn)
        return forgotten
    }

    /// The highest in rank, in the order in which they were last heard.
    func best(_ limit: Int) -> [(key: Key, tally: Tally)] {
        let chosen = entries.sorted { $0.value.tally.rank > $1.value.tally.rank }.prefix(limit)
        return chosen.sorted { $0.value.turn < $1.value.turn }.map { ($0.key, $0.value.tally) }
    }

    private mutating func forgetHalf() -> [Key] {
        let order = entries.sorted { ($0.value.tally.count, $0.value.turn) < ($1.value.tally.count, $1.value.turn) }
        let keys = order.prefix(capacity / 2).map(\.key)
        for key in keys { entries[key] = nil }
        return keys
    }
}
