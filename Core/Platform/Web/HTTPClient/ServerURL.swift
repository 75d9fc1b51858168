import CercaBase
import CercaHTTPTypes
import CercaLibCurl

/// A server's base address, known to be HTTPS, or plain HTTP that stays on this machine.
package struct ServerURL: Hashable, Sendable, CustomStringConvertible {
    /// With no trailing slash.
    package let description: String
    package let isLoopback: Bool
    private(set) var unixSocket: String?

    package init(unixSocket path: String) {
        description = "http://localhost"
        isLoopback = true
        unixSocket = path
    }

    /// libcurl does the parsing, so the host that is checked is the host that is called.
    package init(_ text: String) throws(Failure) {
        let url = curl_url()
        defer { curl_url_cleanup(url) }
        func part(_ part: CURLUPart) -> String? {
            var value: UnsafeMutablePointer<CChar>?
            defer { curl_free(value) }
            return curl_url_get(url, part, &value, 0) == CURLUE_OK ? value.map { String(cString: $0) } : nil
        }
        // It would stop reading at a NUL.
        guard !text.utf8.contains(0), curl_url_set(url, CURLUPART_URL, text.trimmed, 0) == CURLUE_OK,
            let scheme = part(CURLUPART_SCHEME), ["http", "https"].contains(scheme),
            let host = part(CURLUPART_HOST), let whole = part(CURLUPART_URL),
            [CURLUPART_USER, CURLUPART_QUERY, CURLUPART_FRAGMENT].allSatisfy({ part($0) == nil })
        else { throw Failure("write the URL as https://HOST or https://HOST/PATH, with no user, query or fragment") }
        isLoopback = host == "localhost" || IPAddress(host.filter { $0 != "[" && $0 != "]" })?.isLoopback == true
        guard scheme == "https" || isLoopback else {
            throw Failure("plain HTTP is only allowed on loopback; use https://\(host.printable)")
        }
        description = whole.hasSuffix("/") ? String(whole.dropLast()) : whole
    }
}
