import CercaBase
import CercaHTTPClient
import DP3T

extension ExposureClient {
    public enum BatchReply: Hashable, Sendable {
        case released(Batch)
        /// Ask again later.
        case notYetReleased
        /// Retention has removed it.
        case expired
    }

    /// Checks that the service answers, has the pinned key, and agrees with this device about the time.
    public func greet() async throws(ClientError) {
        try verify(await get("v1", accept: "text/plain"), batch: nil)
    }

    public func batch(releasedAt release: ReleaseTime) async throws(ClientError) -> BatchReply {
        let path = "v1/exposed/\(release.milliseconds)"
        let reply = try await get(path, accept: "application/x-protobuf", limit: Batch.byteLimit)
        if reply.status == .notFound {
            // A 404 is only believed at the two ends. In between, moving on would lose a batch for good.
            let age = (reply.serverTime ?? clock.now) - release.instant
            if age <= Self.clockTolerance { return .notYetReleased }
            if age >= ReleaseTime.retention - .days(1) { return .expired }
        }
        try verify(reply, batch: release)
        let batch: Batch
        do {
            batch = try Batch(protobuf: reply.body)
        } catch {
            throw .unreadable("the batch of \(release.instant) cannot be read: \(error)")
        }
        guard batch.releaseTime == release else { throw .unreadable("the server sent another batch than asked for") }
        return .released(batch)
    }

    /// Sending the same upload again is safe. Success needs a signed reply, since the caller will erase its keys.
    public func upload(_ upload: KeyUpload) async throws(ClientError) {
        try verify(await post(upload, to: upload.path), batch: nil)
    }

    private func verify(_ reply: HTTPClient.Reply, batch: ReleaseTime?) throws(ClientError) {
        guard reply.status == .ok else { throw reply.refusal }
        guard let header = reply.headers[ResponseSignature.headerName] else { throw .signature("it is missing") }
        do {
            // An expired signature is judged leniently, as the clocks may differ by this much.
            try ResponseSignature(header: header, key: publicKey, at: clock.now - Self.clockTolerance)
                .check(covers: reply.body, batch: batch)
        } catch {
            throw .signature(error.description)
        }
    }
}
