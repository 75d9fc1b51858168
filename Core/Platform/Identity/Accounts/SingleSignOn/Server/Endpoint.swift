import CercaBase
import CercaHTTPClient
import CercaHTTPTypes

/// One address on the sign-on server. Unlike a `ServerURL` it keeps a trailing slash, which some servers insist on.
struct Endpoint: Sendable, CustomStringConvertible {
    private let folder: ServerURL
    private let leaf: String

    init(_ text: String) throws(Failure) {
        let whole = try ServerURL(text)
        let parts = whole.description.split(separator: "/", omittingEmptySubsequences: false)
        guard parts.count > 3, !text.trimmed.hasSuffix("/"), let last = parts.last else {
            (folder, leaf) = (whole, "")
            return
        }
        folder = try ServerURL(parts.dropLast().joined(separator: "/"))
        leaf = String(last)
    }

    var description: String { "\(folder)/\(leaf)" }

    func url(_ query: Form) -> String { query.url(at: description) }

    /// With a form it is a POST. Two in a row must fit in a request's deadline.
    func request(query: Form = Form(), form: Form? = nil) -> HTTPClient.Request {
        let body = form.map { Array($0.url(at: "").dropFirst().utf8) }
        var request = HTTPClient.Request(folder, query.url(at: leaf), body: body)
        if form != nil { request.headers["Content-Type"] = "application/x-www-form-urlencoded" }
        (request.timeout, request.replyLimit) = (.seconds(10), 256 << 10)
        return request
    }
}
