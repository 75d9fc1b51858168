import CercaBase
import CercaExposureAPI
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage
import GAEN

/// Takes GAEN keys that come with a certificate, as new keys or as revisions.
package struct Publishing: Sendable {
    let context: ServiceContext
    let certificates: Certificates
    let exports: Exports
    let tokens: RevisionTokens

    /// With `skippingStored`, a stored key that the token does not cover is left as it is, and refuses nothing.
    func publish(_ request: PublishRequest, skippingStored: Bool) async throws -> PublishReply {
        let now = context.clock.now
        let submission = try Submission(request, certificate: certificate(of: request, at: now), now: now)
        let token = request.revisionToken ?? ""
        let covered = tokens.keys(in: token) ?? []
        let (new, inserted, farFromOnset) = try await context.database.write { transaction in
            try exports.holdOpenWindow(in: transaction)
            let standings = try exports.standings(of: submission.keys.map(\.key), in: transaction)
            var (changes, farFromOnset): ([Exports.Change], Int) = ([], 0)
            for (var key, standing) in zip(submission.keys, standings) {
                if let standing {
                    if skippingStored, !covered.contains(key.key) { continue }
                    try Self.require(key.key, among: covered, hasToken: !token.isEmpty)
                    // However far the new onset is, a withdrawal must get through.
                    key.daysSinceOnset = key.daysSinceOnset?.clamped(to: Submission.onsetReach)
                    if try Self.isRevision(key, of: standing) { changes.append((key, isRevision: true)) }
                } else if !Submission.onsetReach.contains(key.daysSinceOnset ?? 0) {
                    farFromOnset += 1
                } else if key.reportType != .revoked {
                    changes.append((key, isRevision: false))
                }
            }
            let new = changes.filter { !$0.isRevision }.map(\.key.key)
            return (new, try exports.add(changes, at: now, in: transaction), farFromOnset)
        }
        var reply = PublishReply()
        reply.revisionToken = tokens.token(for: new + covered.filter { $0.end.start >= now - Submission.oldestKey })
        reply.insertedExposures = inserted > 0 ? inserted : nil
        if farFromOnset > 0 {
            reply.warnings = ["dropped \(farFromOnset.counting("key")) more than 14 days from the onset"]
        }
        if !submission.faults.isEmpty {
            (reply.code, reply.error) = ("partial_failure", submission.faults.joined(separator: "; "))
        }
        return reply
    }

    private func certificate(of request: PublishRequest, at now: Instant) throws -> Certificates.Certificate {
        guard request.healthAuthorityID == certificates.issuer else {
            throw APIError(
                "unknown_health_authority_id", status: .unauthorized, "healthAuthorityID must be \(certificates.issuer)"
            )
        }
        do {
            let certificate = try certificates.check(request.verificationPayload ?? "", at: now)
            guard let secret = [UInt8](anyBase64: request.hmacKey ?? ""), secret.count >= UploadHMAC.shortestSecret
            else {
                throw Failure("hmacKey must be base64 of at least \(UploadHMAC.shortestSecret) bytes")
            }
            let hmac = UploadHMAC(entries: (request.temporaryExposureKeys ?? []).map(\.hmacEntry))
            guard hmac.matches([UInt8](base64: certificate.tekmac) ?? [], secret: secret) else {
                throw Failure("its HMAC is for other keys; sort them by their base64 text, as key.start.period.risk")
            }
            return certificate
        } catch {
            throw APIError(
                "health_authority_verification_certificate_invalid", status: .unauthorized,
                "the certificate is refused: \(error)")
        }
    }

    private static func require(_ key: TemporaryKey, among covered: [TemporaryKey], hasToken: Bool) throws {
        guard hasToken else {
            throw APIError(
                "missing_revision_token", "a key is stored already; send the revisionToken that came with it")
        }
        guard covered.contains(key) else {
            throw APIError("invalid_revision_token", "a key is stored already, and revisionToken does not cover it")
        }
    }

    /// False when nothing changes.
    private static func isRevision(_ key: DiagnosisKey, of standing: Exports.Standing) throws -> Bool {
        guard let type = key.reportType, type != standing.type else { return false }
        guard !standing.isRevised else { throw APIError("key_already_revised", "a key can be revised only once") }
        guard standing.type.canBeRevised(to: type) else {
            throw APIError("invalid_report_type_transition", "a key of type \(standing.type) cannot become \(type)")
        }
        return true
    }
}
