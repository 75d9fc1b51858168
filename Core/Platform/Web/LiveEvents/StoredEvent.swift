import CercaHTTPTypes
import CercaStorage

/// An event of one stream, encoded once for all its readers.
struct StoredEvent: Sendable {
    /// The stream whose events name the readers to dismiss. Every replica follows it.
    static let endings = "(endings)"

    let id: Int
    /// Without the id, which differs between readers.
    let bytes: [UInt8]
}

extension Transaction {
    /// A stream that has never had an event is left out.
    func lastIDs(of streams: [String]) throws -> [String: Int] {
        var ids: [String: Int] = [:]
        for start in stride(from: 0, to: streams.count, by: 500) {
            let names: [SQL] = streams[start...].prefix(500).map { "\($0)" }
            for row in try rows("SELECT name, last_id FROM live_streams WHERE name IN (\(list: names))") {
                ids[try row.get("name")] = try row.get("last_id", as: Int.self)
            }
        }
        return ids
    }

    func events(of stream: String, after id: Int, limit: Int) throws -> [StoredEvent] {
        try rows(
            "SELECT id, name, data FROM live_events WHERE stream = \(stream) AND id > \(id) ORDER BY id LIMIT \(limit)"
        )
        .map { try StoredEvent(id: $0.get("id"), bytes: ServerEvent(name: $0.get("name"), data: $0.get("data")).bytes) }
    }

    /// The id of each reader's latest ending.
    func endings(after id: Int) throws -> [String: Int] {
        let rows = try rows("SELECT data, id FROM live_events WHERE stream = \(StoredEvent.endings) AND id > \(id)")
        return Dictionary(try rows.map { try ($0.get("data"), $0.get("id")) }, uniquingKeysWith: max)
    }
}
