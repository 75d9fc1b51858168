import CercaBase
import CercaStorage

/// Remembers which networks have places, so that the others' reports cost no statement for them. Another replica's
/// first place is noticed within ten seconds.
struct PlaceMemo: Sendable {
    private static let lifetime = Duration.seconds(10)

    private let answers = Locked<[Int: (hasPlaces: Bool, time: Instant)]>([:])

    func hasPlaces(_ network: Int, at now: Instant, in transaction: Transaction) throws -> Bool {
        if let known = answers.withLock({ $0[network] }), now >= known.time, now - known.time < Self.lifetime {
            return known.hasPlaces
        }
        let hasPlaces = try !transaction.rows("SELECT 1 FROM places WHERE network_id = \(network) LIMIT 1").isEmpty
        answers.withLock { $0[network] = (hasPlaces, now) }
        return hasPlaces
    }

    func forget(_ network: Int) {
        answers.withLock { $0[network] = nil }
    }
}
