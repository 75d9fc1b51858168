import CercaBase
import CercaGeo
import CercaHTTPClient
import CercaTrackingAPI

/// What the tracking service gives a device: where to send, its token, and how often.
package struct DeviceLink: Hashable, Sendable {
    /// Why the service took nothing.
    struct Refusal: Error {
        let cause: String
        /// The service no longer knows the token.
        var isRevoked = false
    }

    private static let intervals = 1...86_400

    package let server: ServerURL
    package let interval: Duration
    private let token: String

    /// Reads `https://HOST/tracking/in/cerca/TOKEN?interval=SECONDS`. Errors do not quote it, since it holds a secret.
    package init(_ text: String) throws(Failure) {
        let parts = text.trimmed.split(separator: "?", maxSplits: 1)
        let halves = (parts.first ?? "").split(separator: "/tracking/in/")
        let path = (halves.last ?? "").split(separator: "/")
        guard text.utf8.count <= 2000, halves.count == 2, path.count == 2, path[0] == "cerca",
            path[1].allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_.~".contains($0)) })
        else {
            throw Failure(
                "the link must look like https://HOST/tracking/in/cerca/TOKEN; copy it from your devices page")
        }
        let query = parts.dropFirst().joined().split(separator: "&")
        let stated = query.first { $0.hasPrefix("interval=") }?.dropFirst("interval=".count) ?? "30"
        guard let seconds = Int(stated), Self.intervals.contains(seconds) else {
            throw Failure("the link's interval must be from 1 to \(Self.intervals.upperBound.grouped) seconds")
        }
        server = try ServerURL(String(halves[0]))
        token = String(path[1])
        interval = .seconds(seconds)
    }

    /// The form that `init` reads.
    var text: String { "\(server)/\(path)?interval=\(interval.wholeSeconds)" }

    func isSameDevice(as other: DeviceLink) -> Bool { server == other.server && token == other.token }

    /// Returns once the service has the points on disk, with the network's present interval.
    func send(_ points: [TrackPoint], with http: HTTPClient) async throws(Refusal) -> Duration {
        let body = (try? JSON.encode(FixBatch(fixes: points.map(Fix.init)))) ?? []
        var request = HTTPClient.Request(
            server, path, headers: ["Content-Type": "application/json"], body: body)
        request.timeout = .seconds(30)
        let reply: HTTPClient.Reply
        do {
            reply = try await http.send(request)
        } catch {
            throw Refusal(cause: error.description.replacing(token, with: "TOKEN"))
        }
        guard reply.status != .unauthorized else {
            let cause = "\(server) does not know this device; get a new link from your devices page"
            throw Refusal(cause: cause, isRevoked: true)
        }
        // A hotel's sign-in page says 200 too.
        guard reply.status == .ok, let receipt = try? JSON.decode(FixReceipt.self, from: reply.body) else {
            throw Refusal(cause: "\(server) did not take the positions (status \(reply.status.code))")
        }
        return .seconds(receipt.intervalSeconds.clamped(to: Self.intervals))
    }

    private var path: String { "tracking/in/cerca/\(token)" }
}
