import CercaBase

/// Keeps responses that never change in memory. However many requests want a new one at once, it is loaded once.
package final class ResponseCache<Key: Hashable & Sendable>: Sendable {
    private enum Entry {
        case loading(Task<Response?, any Error>)
        case loaded(Response)
    }

    private let entries = Locked<[Key: Entry]>([:])

    package init() {}

    /// Neither an error nor nil is kept. Each load first drops the entries that `isWanted` no longer accepts.
    package func response(
        for key: Key, keeping isWanted: (Key) -> Bool, load: @escaping @Sendable () async throws -> Response?
    ) async throws -> Response? {
        let entry = entries.withLock { entries in
            if let entry = entries[key] { return entry }
            let entry = Entry.loading(Task { try await self.fill(key, load) })
            entries = entries.filter { isWanted($0.key) }
            entries[key] = entry
            return entry
        }
        switch entry {
        case .loaded(let response): return response
        case .loading(let task): return try await task.value
        }
    }

    private func fill(_ key: Key, _ load: () async throws -> Response?) async throws -> Response? {
        var response: Response?
        defer { entries.withLock { $0[key] = response.map(Entry.loaded) } }
        response = try await load()
        return response
    }
}

extension Response {
    /// 304 when the request shows that the client has this version.
    package func unlessUnchanged(since request: Request) -> Response {
        guard let known = request.headers["If-None-Match"], let tag = headers["ETag"], known.contains(tag) else {
            return self
        }
        // The library sends no body with this status, and takes the Content-Length that it states from this one.
        var response = self
        response.status = .notModified
        return response
    }
}
