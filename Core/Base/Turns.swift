/// Runs asynchronous bodies one at a time, in the order in which they came. An actor would let them interleave.
package final class Turns: Sendable {
    private let last = Locked<Task<Void, Never>?>(nil)

    package init() {}

    package func take(_ body: @escaping @Sendable () async -> Void) async {
        let turn = last.withLock { last in
            let turn = Task { [previous = last] in
                await previous?.value
                await body()
            }
            last = turn
            return turn
        }
        await turn.value
    }
}
