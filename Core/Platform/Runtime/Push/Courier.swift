import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaHTTPTypes
import CercaMetrics
import CercaServiceHost

/// Makes one attempt at one message.
final class Courier: Sendable {
    enum Outcome: Sendable {
        case delivered
        /// This message will never be taken.
        case refused(String)
        case failed(String, retryAfter: Duration?)
        /// The browser has ended the subscription.
        case gone

        fileprivate var name: String {
            switch self {
            case .delivered: "delivered"
            case .refused: "refused"
            case .failed: "failed"
            case .gone: "gone"
            }
        }
    }

    private struct Claims: Encodable {
        let aud: String
        let exp: Int64
        let sub: String?
    }

    private struct NtfyMessage: Encodable {
        let topic, title, message: String
        let priority: Int
        let click: String?
    }

    private static let timeout = Duration.seconds(10)
    /// The push service sees a message's size, so sizes are rounded up to a multiple of this.
    private static let sizeStep = 256

    let settings: PushSettings
    let publicURL: String?
    /// What browsers subscribe with, in unpadded base64url.
    let publicKey: String
    private let key: SigningKey
    private let clock: any WallClock
    private let guarded: HTTPClient
    private let trusting = HTTPClient()
    private let attempts: Metrics.Family

    init(settings: PushSettings, key: SigningKey, context: ServiceContext) {
        self.settings = settings
        self.key = key
        publicKey = key.verifyingKey.point.base64URL
        publicURL = context.publicURL
        clock = context.clock
        guarded = HTTPClient { settings.allows($0) }
        attempts = context.metrics.counter("cerca_push_attempts_total", "Attempts to send a push.", labels: ["outcome"])
    }

    func send(_ payload: Payload, to destination: Destination, until expiry: Instant) async -> Outcome {
        let outcome: Outcome
        do {
            switch destination {
            case .browser(let endpoint, let encryption, _):
                outcome = try await send(payload, to: endpoint, with: encryption, until: expiry)
            case .ntfy(let topic): outcome = try await send(payload, toTopic: topic)
            }
        } catch {
            outcome = .failed("\(error)", retryAfter: nil)
        }
        attempts.add(1, [outcome.name])
        return outcome
    }

    private func send(_ payload: Payload, to url: String, with encryption: PushEncryption, until expiry: Instant)
        async throws -> Outcome
    {
        guard let endpoint = Endpoint(url) else { return .gone }
        let claims = Claims(
            aud: endpoint.origin.description, exp: (clock.now + .hours(12)).seconds,
            sub: settings.contact.map { "mailto:\($0)" } ?? publicURL)
        var headers: HTTPHeaders = [
            "Authorization": "vapid t=\(try JWT.sign(claims, with: key)), k=\(publicKey)",
            "Content-Type": "application/octet-stream", "Content-Encoding": "aes128gcm",
            "TTL": String(max((expiry - clock.now).wholeSeconds, 0)), "Urgency": payload.urgency.rawValue,
        ]
        // Unlike for each browser, so that the push service cannot tell who shares a topic.
        headers["Topic"] = payload.topic.map { SHA256.hash(Array(($0 + url).utf8)).prefix(24).base64URL }
        var text = try JSON.encode(payload)
        text += repeatElement(UInt8(ascii: " "), count: Self.sizeStep - text.count % Self.sizeStep)
        let request = HTTPClient.Request(
            endpoint.origin, endpoint.path, headers: headers, body: try encryption.encrypt(text))
        let reply = try await guarded.send(limiting(request))
        return [404, 410].contains(reply.status.code) ? .gone : outcome(of: reply, from: endpoint.origin)
    }

    /// A topic cannot be gone, so here a 404 is the operator's to mend.
    private func send(_ payload: Payload, toTopic topic: String) async throws -> Outcome {
        guard let server = settings.ntfyServer else { return .failed("--ntfy-url is not set", retryAfter: nil) }
        var headers: HTTPHeaders = ["Content-Type": "application/json"]
        headers["Authorization"] = settings.ntfyToken.map { "Bearer \($0)" }
        let message = NtfyMessage(
            topic: topic, title: payload.title, message: payload.text, priority: payload.urgency.priority,
            click: publicURL.map { $0 + payload.link })
        let request = HTTPClient.Request(server, "", headers: headers, body: try JSON.encode(message))
        return outcome(of: try await trusting.send(limiting(request)), from: server)
    }

    private func limiting(_ request: HTTPClient.Request) -> HTTPClient.Request {
        var request = request
        (request.timeout, request.replyLimit) = (Self.timeout, 64 << 10)
        return request
    }

    private func outcome(of reply: HTTPClient.Reply, from server: ServerURL) -> Outcome {
        let error = "\(server) answered with status \(reply.status.code)"
        switch reply.status.code {
        case 200..<300: return .delivered
        case 400, 413: return .refused(error)
        default:
            let text = reply.headers["Retry-After"] ?? ""
            let wait = UInt32(text).map { Duration.seconds($0) } ?? Instant(httpDate: text).map { $0 - clock.now }
            return .failed(error, retryAfter: wait)
        }
    }
}
