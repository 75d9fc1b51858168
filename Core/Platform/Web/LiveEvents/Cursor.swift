import CercaBase
import CercaCryptography

/// How far a reader has come in each of its streams. As text it is an event's id, such as `5f1c09aa.12.7`.
struct Cursor: Equatable, Sendable, CustomStringConvertible {
    let streams: [String]
    /// Tells an id that was given for other streams.
    private let fingerprint: String
    private var ids: [Int]

    init(_ streams: [String], at ids: [String: Int]) {
        self.streams = Set(streams).sorted()
        self.ids = self.streams.map { ids[$0] ?? 0 }
        fingerprint = SHA256.hash(Array(self.streams.joined(separator: "\n").utf8)).prefix(4).hex
    }

    var description: String { ids.reduce(fingerprint) { "\($0).\($1)" } }

    subscript(stream: String) -> Int {
        get { streams.firstIndex(of: stream).map { ids[$0] } ?? 0 }
        set { if let index = streams.firstIndex(of: stream) { ids[index] = newValue } }
    }

    /// Nil for an id that these streams have never reached.
    func moved(backTo text: String) -> Cursor? {
        let parts = text.split(separator: ".", omittingEmptySubsequences: false)
        var cursor = self
        cursor.ids = parts.dropFirst().compactMap { Int($0) }
        guard parts.first == fingerprint[...], parts.count == ids.count + 1, cursor.ids.count == ids.count,
            zip(cursor.ids, ids).allSatisfy({ $0 >= 0 && $0 <= $1 })
        else { return nil }
        return cursor
    }
}
