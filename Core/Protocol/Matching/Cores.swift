import CercaBase
import Dispatch
import FoundationEssentials

/// The processor cores among which matching is shared out.
public enum Cores {
    public static let all = max(ProcessInfo.processInfo.activeProcessorCount, 1)

    /// Runs `work` on each number below `count`, on at most `cores` threads, and joins the results in any order.
    static func gather<Result: Sendable>(
        _ count: Int, on cores: Int, work: @Sendable (Int) -> [Result]
    ) -> [Result] {
        let threads = min(count, cores)
        guard threads > 1 else { return (0..<count).flatMap(work) }
        let results = Locked<[Result]>([])
        DispatchQueue.concurrentPerform(iterations: threads) { thread in
            let found = stride(from: thread, to: count, by: threads).flatMap(work)
            results.withLock { $0 += found }
        }
        return results.current
    }
}
