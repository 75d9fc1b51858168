import CercaBase
import CercaHTTPTypes

/// A request's line and headers, checked for anything that a proxy in front could read differently.
struct RequestHead {
    /// By the byte's value.
    private static let isInToken = (0...UInt8.max).map {
        $0 > 32 && $0 < 127 && !#""(),/:;<=>?@[\]{}"#.utf8.contains($0)
    }

    let method: String
    let segments: [String]
    let headers: HTTPHeaders
    /// Nil when the body is chunked.
    let declaredLength: Int?

    init(method: String, target: String, version: String, headers: HTTPHeaders) throws(Problem) {
        guard headers.fields.allSatisfy({ Self.isToken($0.name) && Self.isPlain($0.value) }) else {
            throw Problem(.badRequest, "A header is folded, or has a space or a control character where none may be.")
        }
        guard headers.all("Host").count <= 1 else { throw Problem(.badRequest, "Send one Host header.") }
        self.method = method
        self.headers = headers
        declaredLength = try Self.length(in: headers, version: version)
        segments = try Self.segments(of: target)
    }

    /// It asks for a whole file, and sends nothing.
    var isPlainGet: Bool { method == "GET" && declaredLength == 0 && headers["If-None-Match"] == nil }

    var expectsContinue: Bool { headers["Expect"] != nil }

    /// Walks `X-Forwarded-For` from the right, and believes each entry only if a trusted proxy wrote it.
    func client(peer: IPAddress, trusting proxies: [IPNetwork]) -> IPAddress {
        var client = peer
        for entry in (headers["X-Forwarded-For"] ?? "").split(separator: ",").reversed() {
            guard proxies.contains(where: { $0.contains(client) }), let sender = IPAddress(entry.trimmed) else { break }
            client = sender
        }
        return client
    }

    private static func length(in headers: HTTPHeaders, version: String) throws(Problem) -> Int? {
        let lengths = headers.all("Content-Length")
        if let encoding = headers["Transfer-Encoding"] {
            guard lengths.isEmpty, encoding.lowercased() == "chunked", version == "HTTP/1.1" else {
                throw Problem(.badRequest, "Send either Content-Length or, in HTTP/1.1, Transfer-Encoding: chunked.")
            }
            return nil
        }
        guard let text = lengths.first else { return 0 }
        guard lengths.count == 1, text.utf8.allSatisfy(\.isASCIIDigit), let length = Int(text) else {
            throw Problem(.badRequest, "Send one Content-Length, in decimal digits.")
        }
        return length
    }

    /// Splits before it decodes, so that `%2F` stays inside its segment.
    private static func segments(of target: String) throws(Problem) -> [String] {
        let path = Array(target.utf8).prefix { $0 != UInt8(ascii: "?") }
        guard path.first == UInt8(ascii: "/") else { throw Problem(.badRequest, "The path must begin with a slash.") }
        return try path.split(separator: UInt8(ascii: "/")).map { segment throws(Problem) in
            guard let text = String(percentEncoded: segment), isPlain(text) else {
                throw Problem(.badRequest, "The path must be percent-encoded UTF-8 with no control characters.")
            }
            return text
        }
    }

    private static func isToken(_ name: String) -> Bool {
        !name.isEmpty && name.utf8.allSatisfy { isInToken[Int($0)] }
    }

    private static func isPlain(_ value: String) -> Bool {
        value.utf8.allSatisfy { $0 == 9 || ($0 >= 32 && $0 != 127) }
    }
}
