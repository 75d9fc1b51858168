import CercaHTTPClient
import CercaHTTPTypes

/// The URL that a browser's push service gave it. Whoever knows the path can disturb that browser, so only the origin is
/// ever shown.
struct Endpoint {
    static let lengthLimit = 2000

    let origin: ServerURL
    /// With its query, and without its first slash.
    let path: String

    init?(_ text: String) {
        let isPlain = text.utf8.allSatisfy { $0 > 32 && $0 < 127 && !"#\\".utf8.contains($0) }
        let parts = text.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false)
        guard isPlain, text.utf8.count <= Self.lengthLimit, parts.count == 4, parts[1].isEmpty else { return nil }
        let authority = parts[0] == "https:" && parts[2].hasSuffix(":443") ? parts[2].dropLast(4) : parts[2]
        guard let origin = try? ServerURL("\(parts[0])//\(authority.lowercased())") else { return nil }
        self.origin = origin
        path = String(parts[3])
    }

    /// Where it leads, if that can be told without resolving a name.
    var address: IPAddress? {
        let authority = origin.description.split(separator: "/").last ?? ""
        let host =
            authority.hasPrefix("[") ? authority.dropFirst().prefix { $0 != "]" } : authority.prefix { $0 != ":" }
        return IPAddress(String(host)) ?? (origin.isLoopback ? .loopback : nil)
    }
}
