import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaHTTPTypes
import CercaTransport
import GAEN

extension ExposureClient {
    /// The export files that are served, oldest first.
    public func exportIndex() async throws(ClientError) -> [ExportName] {
        let reply = try await transport.get("exports/index.txt", accept: "text/plain", limit: 4 << 20)
        try reply.requireSuccess()
        let lines = reply.body.text.split(whereSeparator: \.isNewline)
        let names = lines.compactMap { ExportName($0) }
        guard names.count == lines.count else { throw .unreadable("index.txt has a line that is not a file's path") }
        return names
    }

    /// The file, whose signature is checked as it is read. Nil if retention has removed it since it was listed.
    public func export(_ name: ExportName) async throws(ClientError) -> ExportFile? {
        let reply = try await transport.get(name.path, accept: "application/zip", limit: 64 << 20)
        if reply.status == .notFound, let end = name.end, transport.clock.now - end >= .days(13) { return nil }
        try reply.requireSuccess()
        return ExportFile(bytes: reply.body, name: name.path)
    }

    /// With `skippingStoredKeys`, a Cerca server passes over keys that it has and the request's token does not cover.
    public func publish(
        _ request: PublishRequest, skippingStoredKeys: Bool = false, random: RandomSource = .secure
    ) async throws(ClientError) -> PublishReply {
        var headers: HTTPHeaders = [:]
        if skippingStoredKeys { headers[PublishRequest.skipStoredHeader] = "1" }
        let reply: PublishReply = try await transport.post(
            request, to: "v1/publish", headers: headers, padding: .request(random)
        ).value()
        // Every field is optional, so any JSON object would otherwise pass for success.
        guard reply.revisionToken != nil else { throw .unreadable("the reply has no revision token") }
        return reply
    }

    /// A call that looks like `publish` on the wire.
    public func publishChaff(random: RandomSource = .secure) async throws(ClientError) {
        _ = try await transport.post(
            [String: String](), to: "v1/publish", headers: [Padding.chaffHeader: "1"], padding: .request(random))
    }
}
