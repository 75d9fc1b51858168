import CercaBase
import Dispatch
import FoundationEssentials

/// The processor cores among which matching is shared out.
public enum Cores {
    public static let all = max(ProcessInfo.processInfo.activeProcessorCount, 1)

    /// The results, in order, of `work` on each number below `count`, run on at most `cores` threads.
    static func map<Result: Sendable>(_ count: Int, on cores: Int, work: @Sendable (Int) -> Result) -> [Result] {
        let threads = min(count, cores)
        guard threads > 1 else { return (0..<count).map(work) }
        let next = Locked(0)
        let results = Locked([Result?](repeating: nil, count: count))
        DispatchQueue.concurrentPerform(iterations: threads) { _ in
            while true {
                let number = next.withLock { next in
                    defer { next += 1 }
                    return next
                }
                guard number < count else { return }
                let result = work(number)
                results.withLock { $0[number] = result }
            }
        }
        return results.current.compactMap { $0 }
    }
}
