import CercaBase
import CercaStorage

/// Turns any number of touches into a few writes a second, apart from the writes that caused them.
/// The first after a pause goes at once.
final class Touches: Sendable {
    private static let interval = Duration.milliseconds(200)

    private let database: Database
    private let wakes: Wakes
    /// Nil while no task is sending.
    private let waiting = Locked<Set<String>?>(nil)

    init(_ database: Database, wakes: Wakes) {
        self.database = database
        self.wakes = wakes
    }

    func add(_ key: String) {
        waiting.withLock { waiting in
            if waiting == nil {
                waiting = []
                Task.detached { await self.send() }
            }
            waiting?.insert(key)
        }
    }

    private func send() async {
        while let keys = take() {
            do {
                try await database.write { [wakes] transaction in
                    for key in keys { try wakes.send(.state(key), in: transaction) }
                }
            } catch {
                // The touch may have been the last one, such as a pin's removal.
                keys.forEach(add)
                try? await Task.sleep(for: .seconds(1))
            }
            try? await Task.sleep(for: Self.interval)
        }
    }

    private func take() -> Set<String>? {
        waiting.withLock { waiting in
            let keys = waiting?.isEmpty == false ? waiting : nil
            waiting = keys == nil ? nil : []
            return keys
        }
    }
}
