import CercaBase

/// How often each thing happened. Its lock orders the threads that take it, which could hide a race, so a task counts
/// only when its work is over.
struct Tally: Sendable {
    let counts = Locked<[String: Int]>([:])

    func add(_ count: Int, to name: String) {
        counts.withLock { $0[name, default: 0] += count }
    }
}

func expect(_ condition: Bool, _ claim: String) throws {
    guard condition else { throw Failure("it is not so that \(claim)") }
}

/// Runs `count` bodies at once, and gives the sum of their results.
@discardableResult
func together(_ count: Int, _ body: @escaping @Sendable (Int) async throws -> Int) async throws -> Int {
    try await withThrowingTaskGroup(of: Int.self) { group in
        for index in 0..<count { group.addTask { try await body(index) } }
        return try await group.reduce(0, +)
    }
}

/// The limit only ends a load that would otherwise hang.
func waitUntil(_ state: String, _ condition: () -> Bool) async throws {
    let deadline = ContinuousClock.now + .minutes(3)
    while !condition() {
        try expect(ContinuousClock.now < deadline, state)
        try await Task.sleep(for: .milliseconds(5))
    }
}
