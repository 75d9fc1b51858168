import Glibc

/// An error for a person to read. Its message names the cause and, where there is one, the way out.
public struct Failure: Error, Hashable, CustomStringConvertible {
    public let description: String

    package init(_ message: String) {
        description = message
    }

    /// A failed system call, such as `Failure("cannot read a.csv", errno: errno)`.
    package init(_ action: String, errno code: Int32) {
        description = "\(action): \(String(cString: strerror(code)))"
    }
}
