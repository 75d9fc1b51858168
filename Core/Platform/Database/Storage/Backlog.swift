/// The work that waits for a connection, in the order in which it came.
struct Backlog {
    private typealias Queue = ArraySlice<(place: Int, work: Work)>

    private var (reads, writes): (Queue, Queue) = ([], [])
    private var added = 0

    var count: Int { reads.count + writes.count }

    mutating func add(_ work: Work) {
        added += 1
        if work.writes { writes.append((added, work)) } else { reads.append((added, work)) }
    }

    /// The writes that came before any read, or else the oldest read. With a limit of 0, reads pass the writes.
    mutating func takeOldest(writesUpTo limit: Int) -> [Work] {
        let firstRead = reads.first?.place ?? .max
        let count = writes.prefix(limit).prefix { $0.place < firstRead }.count
        return count > 0 ? Self.take(count, from: &writes) : Self.take(1, from: &reads)
    }

    private static func take(_ count: Int, from queue: inout Queue) -> [Work] {
        let taken = queue.prefix(count).map(\.work)
        queue.removeFirst(taken.count)
        // A slice keeps what was removed from it alive until it is replaced.
        if queue.isEmpty { queue = [] }
        return taken
    }
}
