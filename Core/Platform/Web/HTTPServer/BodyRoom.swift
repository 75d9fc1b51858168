import CercaBase
import CercaHTTPTypes

/// The memory that all large request bodies share. A route's limit bounds one body, and this bounds a crowd of them.
struct BodyRoom: Sendable {
    /// Gives its bytes back when it is let go.
    final class Share: Sendable {
        private let size: Int
        private let taken: Locked<Int>

        fileprivate init(size: Int, of taken: Locked<Int>) {
            self.size = size
            self.taken = taken
        }

        deinit { taken.withLock { $0 -= size } }
    }

    static let limit = 128 << 20
    static let refusal = Problem(
        .serviceUnavailable, "Other uploads fill this server's limit of \(limit >> 20) MiB at once. Try again."
    ).response.with("Retry-After", "5")

    private let taken = Locked(0)

    func share(of size: Int) -> Share? {
        let fits = taken.withLock { taken in
            guard size <= Self.limit - taken else { return false }
            taken += size
            return true
        }
        return fits ? Share(size: size, of: taken) : nil
    }
}
