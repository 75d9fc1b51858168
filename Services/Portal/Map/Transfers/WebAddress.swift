import CercaBase
import CercaHTTPClient

/// A whole URL, known to be HTTPS or to stay on this machine.
struct WebAddress: Sendable {
    let origin: ServerURL
    /// With its query, and without the first slash.
    let path: String

    init(_ text: String) throws(Failure) {
        let parts = text.prefix { $0 != "#" }.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false)
        origin = try ServerURL(parts.prefix(3).joined(separator: "/"))
        path = parts.count == 4 ? String(parts[3]) : ""
    }

    /// The last part of the path. The query is left out, since it may hold a token.
    var fileName: String {
        let name = path.prefix { $0 != "?" }.split(separator: "/").last ?? "download"
        return String(percentEncoded: name.utf8) ?? String(name)
    }

    /// Where a redirect leads. A distant server may not turn the request on this machine's own services.
    func following(_ location: String) throws(Failure) -> WebAddress {
        let folder = path.prefix { $0 != "?" }.split(separator: "/", omittingEmptySubsequences: false).dropLast()
        let target: String =
            if location.prefix(while: { $0 != "/" }).hasSuffix(":") {
                location
            } else if location.hasPrefix("//") {
                String(origin.description.prefix { $0 != "/" }) + location
            } else if location.hasPrefix("/") {
                origin.description + location
            } else {
                ([origin.description[...]] + folder + [location[...]]).joined(separator: "/")
            }
        let next = try WebAddress(target)
        guard origin.isLoopback || !next.origin.isLoopback else {
            throw Failure("\(origin) redirects to this machine, which is not followed")
        }
        return next
    }
}
