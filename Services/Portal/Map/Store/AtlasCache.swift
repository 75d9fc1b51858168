import CercaBase

/// Keeps the atlas in memory for as long as the store holds the datasets that it was made from.
final class AtlasCache: Sendable {
    private let store: MapStore
    private let held = Locked<(entries: [MapStore.Entry], atlas: Task<Atlas, any Error>)?>(nil)

    init(_ store: MapStore) {
        self.store = store
    }

    /// Asks the store each time, so that another process's import shows at once. Callers share one loading.
    func current() async throws -> Atlas {
        let entries = try await store.entries()
        let loading = held.withLock { held in
            if let held, held.entries == entries { return held.atlas }
            let loading = Task.detached { [store] in
                let (datasets, entries) = try await store.load()
                return Atlas(datasets, entries: entries)
            }
            held = (entries, loading)
            return loading
        }
        do {
            return try await loading.value
        } catch {
            held.withLock { if $0?.atlas == loading { $0 = nil } }
            throw error
        }
    }
}
