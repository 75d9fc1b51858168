import CercaBase

/// Polls until `produce` gives a value. The limit only ends a test that would otherwise hang.
@discardableResult
package func eventually<Value>(
    within limit: Duration = .minutes(3), _ produce: () async throws -> Value?
) async throws -> Value {
    let deadline = ContinuousClock.now + limit
    while ContinuousClock.now < deadline {
        if let value = try await produce() { return value }
        try await Task.sleep(for: .milliseconds(10))
    }
    throw Failure("the awaited state never came")
}

/// Polls until `condition` holds.
package func waitUntil(_ condition: () async throws -> Bool) async throws {
    try await eventually { try await condition() ? true : nil }
}

/// Runs `count` bodies at once, and gives their results in order.
package func concurrently<Value: Sendable>(
    _ count: Int, _ body: @escaping @Sendable (Int) async throws -> Value
) async throws -> [Value] {
    try await withThrowingTaskGroup(of: (Int, Value).self) { group in
        for index in 0..<count { group.addTask { (index, try await body(index)) } }
        return try await group.reduce(into: []) { $0.append($1) }.sorted { $0.0 < $1.0 }.map(\.1)
    }
}
