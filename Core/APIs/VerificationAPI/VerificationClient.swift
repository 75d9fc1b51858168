import CercaCryptography
import CercaHTTPClient
import CercaHTTPTypes

/// Calls the verification API. An administrator's key issues and follows codes, and a device's key redeems them.
public struct VerificationClient: Sendable {
    private let transport: Transport
    private let apiKey: String
    private let padding: Padding

    /// The URL must be HTTPS, except on loopback.
    public init(url: String, apiKey: String) throws(Failure) {
        self.init(Transport(server: try ServerURL(url)), apiKey: apiKey, random: .secure)
    }

    package init(_ transport: Transport, apiKey: String, random: RandomSource) {
        self.transport = transport
        self.apiKey = apiKey
        padding = .request(random)
    }

    public func issue(_ request: IssueRequest) async throws(ClientError) -> IssueReply {
        try await call("issue", request).value()
    }

    public func status(ofCode uuid: String) async throws(ClientError) -> CodeStatus {
        try await call("checkcodestatus", CodeReference(uuid: uuid)).value()
    }

    public func expire(code uuid: String) async throws(ClientError) {
        try await call("expirecode", CodeReference(uuid: uuid)).requireSuccess()
    }

    /// Spends the code, unless it is of a type that is not accepted.
    public func verify(_ code: VerificationCode, accepting types: [TestType]) async throws(ClientError) -> VerifyReply {
        try await call("verify", VerifyRequest(code: code.digits, accept: types.map(\.rawValue))).value()
    }

    /// Spends the token on a certificate for the keys behind the HMAC.
    public func certificate(token: String, hmac: [UInt8]) async throws(ClientError) -> String {
        let reply = try await call("certificate", CertificateRequest(token: token, ekeyhmac: hmac.base64))
        return try reply.value(CertificateReply.self).certificate
    }

    /// Two calls that look like `verify` and `certificate` on the wire.
    public func sendChaff() async throws(ClientError) {
        for route in ["verify", "certificate"] {
            _ = try await call(route, [String: String](), headers: [Padding.chaffHeader: "1"])
        }
    }

    private func call(
        _ route: String, _ body: some Encodable, headers: HTTPHeaders = [:]
    ) async throws(ClientError) -> HTTPClient.Reply {
        var headers = headers
        headers["X-API-Key"] = apiKey
        return try await transport.post(body, to: "api/" + route, headers: headers, padding: padding)
    }
}
