import CercaBase
import CercaHTTPTypes

/// A request whose whole body has arrived.
package struct Request: Sendable {
    package let headers: HTTPHeaders
    package let body: [UInt8]
    /// The peer, or the address that a trusted proxy forwarded.
    package let client: IPAddress
    let parameters: [String: String]

    /// The percent-decoded segment that `:name` in the route matched.
    package func parameter(_ name: String) -> String {
        parameters[name] ?? ""
    }
}
