import CercaCryptography
import CercaGzip
import CercaHTTPServer
import CercaHTTPTypes

/// Bytes that many will ask for, compressed once, and not sent again to a browser that has them.
/// Nothing that mixes a secret with a visitor's text belongs here, since its compressed size would tell on it.
package struct Content: Sendable {
    /// It changes with the bytes.
    package let version: String
    private let plain: Response
    private let compressed: Response?

    /// It takes time in proportion to the size, so make a large one off the server's thread.
    package init(_ bytes: [UInt8], type: String, caching: String = "no-cache") {
        version = SHA256.hash(bytes).prefix(8).hex
        let headers: HTTPHeaders = [
            "Content-Type": type, "ETag": "W/\"\(version)\"", "Cache-Control": caching, "Vary": "Accept-Encoding",
            // An SVG that is opened by itself is a document, and must run nothing.
            "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
        ]
        plain = Response(headers: headers, body: bytes)
        compressed = Gzip.compress(bytes).flatMap {
            $0.count < bytes.count ? Response(headers: headers, body: $0).with("Content-Encoding", "gzip") : nil
        }
    }

    package func response(to request: Request) -> Response {
        let codings = (request.headers["Accept-Encoding"] ?? "").split(separator: ",").map(\.trimmed)
        return ((codings.contains("gzip") ? compressed : nil) ?? plain).unlessUnchanged(since: request)
    }
}

extension Response {
    /// A file for the browser to save.
    package static func download(_ bytes: [UInt8], named name: String) -> Response {
        let disposition = "attachment; filename*=UTF-8''\(name.percentEncoded)"
        return Response(
            headers: ["Content-Type": AssetFolder.type(of: name), "Content-Disposition": disposition], body: bytes)
    }
}
