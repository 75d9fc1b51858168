import CercaBase
import CercaHTTPTypes
import CercaStorage

/// Items of which only the latest value matters, such as the pins on a map. Nothing is stored for it.
///
/// For an `event` named `pin`, a reader gets `pin-start` and then a `pin` for each item. After each `LiveEvents.touch`
/// it gets a `pin` for each item that has changed, and a `pin-gone` with the id of each that has gone.
package struct LiveState: Sendable {
    package typealias Value = Encodable & Equatable & Sendable

    struct Item: Sendable {
        let value: any Value
        let bytes: [UInt8]
    }

    /// The items as they are, and the events that lead there from the last reading, both by id.
    struct Reading: Sendable {
        var items: [String: Item] = [:]
        var changes: [String: [UInt8]] = [:]
    }

    let key: String
    let only: Set<String>?
    private let event: String
    private let read: @Sendable (Transaction) throws -> [String: any Value]

    /// One reader's `read` serves all who follow the key on a replica, so it and `event` must depend on the key alone.
    /// `only` narrows the items to those ids for this reader.
    package init<Item: Value>(
        _ key: String, event: String, only: Set<String>? = nil,
        read: @escaping @Sendable (Transaction) throws -> [String: Item]
    ) {
        self.key = key
        self.event = event
        self.only = only
        self.read = { try read($0).mapValues { $0 as any Value } }
    }

    func reading(since known: [String: Item], in transaction: Transaction) throws -> Reading {
        var reading = Reading()
        for (id, value) in try read(transaction) {
            if let item = known[id], Self.isSame(value, item.value) {
                reading.items[id] = item
            } else {
                let bytes = ServerEvent(name: event, data: try JSON.encode(value).text).bytes
                (reading.items[id], reading.changes[id]) = (Item(value: value, bytes: bytes), bytes)
            }
        }
        for id in known.keys where reading.items[id] == nil {
            reading.changes[id] = ServerEvent(name: event + "-gone", data: try JSON.encode(id).text).bytes
        }
        return reading
    }

    /// What a reader gets first.
    func opening(with items: [String: Item]) -> [UInt8] {
        let shown = only?.compactMap { items[$0] } ?? Array(items.values)
        return shown.reduce(into: ServerEvent(name: event + "-start", data: "{}").bytes) { $0 += $1.bytes }
    }

    private static func isSame<Item: Equatable>(_ value: Item, _ other: any Value) -> Bool {
        value == other as? Item
    }
}
