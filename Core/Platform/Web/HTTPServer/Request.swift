import CercaBase
import CercaHTTPTypes

/// A request whose whole body has arrived.
package struct Request: Sendable {
    package let method: String
    /// The path and query as they were sent.
    package let target: String
    package let headers: HTTPHeaders
    package let body: [UInt8]
    /// The peer, or the address that a trusted proxy forwarded.
    package let client: IPAddress
    let parameters: [String: String]

    /// As it was sent, still percent-encoded.
    package var path: String { String(target.prefix { $0 != "?" }) }

    /// The percent-decoded segment that `:name` in the route matched.
    package func parameter(_ name: String) -> String {
        parameters[name] ?? ""
    }

    package func query() throws(Problem) -> Form {
        do {
            return try Form(encoded: target.utf8.drop { $0 != UInt8(ascii: "?") }.dropFirst())
        } catch {
            throw Problem(.badRequest, "The query cannot be read: \(error).")
        }
    }

    /// Empty unless the body is of one of the two kinds that forms send.
    package func form() throws(Problem) -> Form {
        let type = (headers["Content-Type"] ?? "").split(separator: ";").map(\.trimmed)
        let boundary = type.first { $0.hasPrefix("boundary=") }?.dropFirst("boundary=".count).filter { $0 != "\"" }
        do {
            switch type.first?.lowercased() {
            case "application/x-www-form-urlencoded": return try Form(encoded: body)
            case "multipart/form-data": return try Form(multipart: body, boundary: String(boundary ?? ""))
            default: return Form()
            }
        } catch {
            throw Problem(.badRequest, "The form cannot be read: \(error).")
        }
    }

    package func cookie(_ name: String) -> String? {
        let pairs = headers.all("Cookie").flatMap { $0.split(separator: ";") }.map(\.trimmed)
        return pairs.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }
}
