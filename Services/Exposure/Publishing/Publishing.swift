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

    func publish(_ request: PublishRequest) async throws -> PublishReply {
        let now = context.clock.now
        let submission = try Submission(request, certificate: certificate(of: request, at: now), now: now)
        let token = request.revisionToken ?? ""
        let covered = tokens.keys(in: token) ?? []
        let (stored, inserted) = try await context.database.write { transaction in
            try exports.holdOpenWindow(in: transaction)
            let standings = try exports.standings(of: submission.keys.map(\.key), in: transaction)
            var (stored, changes): ([TemporaryKey], [Exports.Change]) = ([], [])
            for (key, standing) in zip(submission.keys, standings) {
                if let standing {
                    try Self.require(key.key, among: covered, hasToken: !token.isEmpty)
                    if try Self.isRevision(key, of: standing) { changes.append((key, isRevision: true)) }
                } else if key.reportType != .revoked {
                    changes.append((key, isRevision: false))
                    stored.append(key.key)
                }
            }
            return (stored, try exports.add(changes, at: now, in: transaction))
        }
        var reply = PublishReply()
        reply.revisionToken = tokens.token(for: stored + covered.filter { $0.end.start >= now - Submission.oldestKey })
        reply.insertedExposures = inserted > 0 ? inserted : nil
        reply.warnings = submission.warnings.isEmpty ? nil : submission.warnings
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
