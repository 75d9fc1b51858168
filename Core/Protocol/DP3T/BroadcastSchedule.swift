import CercaBase
import CercaCryptography

/// The order in which one device sends a day's identifiers. It cannot be derived from the key, so a published key
/// does not say at what time an identifier was sent.
public struct BroadcastSchedule: Hashable, Sendable {
    public let key: DayKey
    /// For each epoch, a position in `key.ephIDs`.
    public let order: [UInt8]

    private static let positions = 0..<UInt8(Epoch.perDay)

    public init(key: DayKey, random: RandomSource = .secure) {
        self.key = key
        order = random.shuffled(Self.positions)
    }

    /// Restores a stored schedule. Nil unless `order` holds each position once.
    public init?(key: DayKey, order: [UInt8]) {
        guard order.sorted().elementsEqual(Self.positions) else { return nil }
        self.key = key
        self.order = order
    }

    /// Nil outside the key's day.
    public func ephID(at time: Instant) -> EphID? {
        time.day == key.day ? key.ephIDs[Int(order[Epoch.index(of: time)])] : nil
    }
}
