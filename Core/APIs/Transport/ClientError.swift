/// Why a call to a service gave no usable answer.
public enum ClientError: Error, Hashable, Sendable {
    /// There was no reply. The request may still have been carried out.
    case network(String)
    /// The server answered with an error status and, in the APIs that have them, an error code.
    case refused(status: Int, code: String?, message: String, retryAfter: Duration?)
    /// The reply was not in the expected format.
    case unreadable(String)
    /// The reply's signature was missing or wrong.
    case signature(String)
    /// The device's clock is ahead of the server's by this much; a negative value means behind.
    case clockSkew(Duration)
}
