import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaTransport
import DP3T

extension ExposureClient {
    public enum BatchReply: Hashable, Sendable {
        /// The bytes that the authority signed. Whoever reads them must check that they name the release asked for.
        case released(protobuf: [UInt8])
        /// Ask again later.
        case notYetReleased
        /// Retention has removed it, its signing key has been revoked, or the authority has signed that it is lost.
        case withdrawn
    }

    /// Checks that the service answers, has the pinned key, and agrees with this device about the time.
    public func greet() async throws(ClientError) {
        try verify(await transport.get("v1", accept: "text/plain"), batch: nil)
    }

    public func batch(releasedAt release: ReleaseTime) async throws(ClientError) -> BatchReply {
        let path = "v1/exposed/\(release.milliseconds)"
        var reply = try await transport.get(path, accept: "application/x-protobuf", limit: Batch.byteLimit)
        if reply.status == .notFound {
            // A 404 is only believed at the two ends. In between, moving on would lose a batch for good.
            let age = (reply.serverTime ?? transport.clock.now) - release.instant
            if age <= Transport.clockTolerance { return .notYetReleased }
            if age >= ReleaseTime.retention - .days(1) { return .withdrawn }
        }
        if try await isLost(release, at: path, reply: reply) { return .withdrawn }
        if reply.status == .ok, reply.headers[ResponseSignature.headerName] == nil {
            reply.headers[ResponseSignature.headerName] = try await text(at: path + ResponseSignature.suffix)
        }
        if !revoked.isEmpty, (try? verify(reply, batch: release, with: revoked)) != nil { return .withdrawn }
        try verify(reply, batch: release)
        return .released(protobuf: reply.body)
    }

    /// Sending the same upload again is safe. Success needs a signed reply, since the caller will erase its keys.
    public func upload(_ upload: KeyUpload) async throws(ClientError) {
        try verify(await transport.post(upload, to: upload.path), batch: nil)
    }

    /// The service sends its notice with a 410. A static server says 404, and has the notice beside the missing file.
    private func isLost(
        _ release: ReleaseTime, at path: String, reply: HTTPClient.Reply
    ) async throws(ClientError) -> Bool {
        var notice = reply.status.code == 410 ? reply.body.text : nil
        if reply.status == .notFound { notice = try await text(at: path + LostBatchNotice.suffix) }
        return notice.map { LostBatchNotice.isValid($0, for: release, keys: trusted + revoked) } ?? false
    }

    private func text(at path: String) async throws(ClientError) -> String? {
        let reply = try await transport.get(path, accept: "text/plain", limit: Batch.byteLimit)
        return reply.status == .ok ? reply.body.text : nil
    }

    private func verify(
        _ reply: HTTPClient.Reply, batch: ReleaseTime?, with keys: [VerifyingKey]? = nil
    ) throws(ClientError) {
        try reply.requireSuccess()
        guard let header = reply.headers[ResponseSignature.headerName] else { throw .signature("it is missing") }
        // Expiry is judged leniently, as the clocks may differ by this much.
        let time = transport.clock.now - Transport.clockTolerance
        do {
            try ResponseSignature(header: header, keys: keys ?? trusted, at: time).check(
                covers: reply.body, batch: batch)
        } catch {
            throw .signature(error.description)
        }
    }
}
