import CercaBase
import Dispatch
import Glibc

extension [UInt8] {
    /// Cut into pieces of 1 to 13 bytes. The length picks the size, so every input stays a plain file of its format.
    package var pieces: [[UInt8]] {
        let size = count % 13 + 1
        return stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
    }

    /// The parts between NULs, for a parser that takes several inputs. Parts that are missing are empty.
    package func parts(_ count: Int) -> [[UInt8]] {
        let found = split(separator: 0, maxSplits: count - 1, omittingEmptySubsequences: false).map(Array.init)
        return found + repeatElement([], count: count - found.count)
    }

    /// Writes the bytes to a scratch file, and gives its path. Nothing waits for the disk, as `File.write` would.
    package func saved(as name: String) throws -> String {
        let path = try scratchFolder.get().path(name)
        unlink(path)
        let file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0o600)
        defer { close(file) }
        require(write(file, self, count) == count, "the scratch folder takes a file")
        return path
    }
}

package let scratchFolder = Result { try TemporaryFolder() }

/// The time at which parsers that know the present are run.
package let fuzzingTime = Instant(seconds: 1_772_452_800)

/// Hands over one chunk at each call, as a file would.
package func source(of chunks: [[UInt8]]) -> () throws(Failure) -> [UInt8]? {
    var rest = chunks.filter { !$0.isEmpty }[...]
    return { rest.popFirst() }
}

/// Bytes written as hexadecimal digits, with any spaces.
package func hex(_ digits: String) throws -> [UInt8] {
    try accepted([UInt8](hex: digits.filter { $0 != " " }))
}

/// The fuzzer calls a plain function, so its thread waits here.
package func waiting<Value: Sendable>(for body: @escaping @Sendable () async throws -> Value) throws -> Value {
    let (outcome, done) = (Locked<Result<Value, any Error>?>(nil), DispatchSemaphore(value: 0))
    Task {
        let result: Result<Value, any Error>
        do {
            result = .success(try await body())
        } catch {
            result = .failure(error)
        }
        outcome.withLock { $0 = result }
        done.signal()
    }
    done.wait()
    return try accepted(outcome.current).get()
}
