import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage
import CercaVerificationAPI
import GAEN

/// Trades a code for a token, and the token for a certificate that is tied to one set of keys without showing them.
struct Certificates: Sendable {
    struct Certificate: Codable {
        let iss: String
        let aud: String
        let iat: Int64
        let nbf: Int64
        let exp: Int64
        let reportType: TestType
        let tekmac: String
        let symptomOnsetInterval: Int?
    }

    private struct Token: Codable {
        let iss: String
        let aud: String
        let jti: String
        let iat: Int64
        let exp: Int64
        /// The type, the symptom date and the test date, with full stops between.
        let sub: String
    }

    static let migration = Migration(
        "tokens",
        [#"CREATE TABLE tokens (id TEXT PRIMARY KEY, expires_at BIGINT NOT NULL) \#(sqlite: "WITHOUT ROWID")"#])

    private static let keyID = "v1"
    private static let lifetime = Duration.minutes(15)
    private static let tokenAudience = "diagnosis-verification"
    private static let certificateAudience = "exposure-notifications-server"

    let context: ServiceContext
    let codes: Codes
    let key: SigningKey
    let issuer: String
    /// When the store was last set back to a backup, which may not know that an older certificate has been used.
    let restoredAt: Instant?

    func verify(_ request: VerifyRequest, from address: IPAddress) async throws -> VerifyReply {
        let types = try Self.acceptedTypes(request.accept ?? [])
        let now = context.clock.now
        let (id, expiry) = (context.random.bytes(16).hex, now + .hours(24))
        let verdict = try await context.database.write { transaction in
            let code = VerificationCode(request.code)
            let verdict = try codes.spend(code, accepting: types, from: address, at: now, in: transaction)
            if case .spent = verdict { try transaction.execute("INSERT INTO tokens VALUES (\(id), \(expiry))") }
            return try codes.recordGuess(verdict, from: address, at: now, in: transaction)
        }
        let diagnosis = try diagnosis(in: verdict)
        let dates = [diagnosis.symptomDate, diagnosis.testDate].map { $0?.description ?? "" }
        let token = Token(
            iss: Self.tokenAudience, aud: Self.tokenAudience, jti: id, iat: now.seconds, exp: expiry.seconds,
            sub: ([diagnosis.type.rawValue] + dates).joined(separator: "."))
        return VerifyReply(
            testtype: diagnosis.type, token: try JWT.sign(token, with: key, keyID: Self.keyID),
            symptomDate: diagnosis.symptomDate, testDate: diagnosis.testDate)
    }

    func certify(_ request: CertificateRequest) async throws -> CertificateReply {
        let token = try? JWT(request.token).claims(Token.self, verifiedBy: key.verifyingKey)
        let subject = token?.sub.split(separator: ".", omittingEmptySubsequences: false).map(String.init) ?? []
        guard let token, token.aud == Self.tokenAudience, subject.count == 3, let type = TestType(rawValue: subject[0])
        else { throw APIError("token_invalid", "token is not one that /api/verify gave") }
        guard let hmac = [UInt8](anyBase64: request.ekeyhmac), hmac.count == 32 else {
            throw APIError("hmac_invalid", "ekeyhmac must be base64 of 32 bytes")
        }
        let now = context.clock.now
        let spent = try await context.database.write {
            try $0.execute("DELETE FROM tokens WHERE id = \(token.jti) AND expires_at > \(now)")
        }
        guard spent == 1 else { throw APIError("token_expired", "the token has been used or has expired") }
        let certificate = Certificate(
            iss: issuer, aud: Self.certificateAudience, iat: now.seconds - 5, nbf: now.seconds - 5,
            exp: (now + Self.lifetime).seconds, reportType: type, tekmac: hmac.base64,
            symptomOnsetInterval: UTCDay(subject[1]).map { IntervalNumber(startOf: $0).number })
        return CertificateReply(certificate: try JWT.sign(certificate, with: key, keyID: Self.keyID))
    }

    /// A certificate of ours that is valid at `now`.
    func check(_ text: String, at now: Instant) throws(Failure) -> Certificate {
        let token = try JWT(text)
        guard token.keyID == Self.keyID else { throw Failure("its kid names no key of this authority") }
        let certificate = try token.claims(Certificate.self, verifiedBy: key.verifyingKey)
        guard certificate.iss == issuer, certificate.aud == Self.certificateAudience else {
            throw Failure("it is from another issuer, or for another audience")
        }
        guard certificate.nbf <= now.seconds, now.seconds <= certificate.exp else {
            throw Failure("it has expired, or is not valid yet")
        }
        if let restoredAt, certificate.exp < (restoredAt + Self.lifetime).seconds {
            throw Failure("it is from before the service was restored")
        }
        return certificate
    }

    func removeExpired(at now: Instant, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM tokens WHERE expires_at <= \(now)")
    }

    private static func acceptedTypes(_ names: [String]) throws -> Set<TestType> {
        let types = names.compactMap { TestType(rawValue: $0.lowercased()) }
        guard types.count == names.count else {
            throw APIError("invalid_test_type", "accept may hold confirmed, likely, negative and user-report")
        }
        return Set(types.isEmpty ? TestType.allCases : types.flatMap(\.implied))
    }

    private func diagnosis(in verdict: Codes.Verdict) throws -> Codes.Diagnosis {
        switch verdict {
        case .spent(let diagnosis): return diagnosis
        case .unknown: throw APIError("code_invalid", "the code is unknown or has been used")
        case .expired: throw APIError("code_expired", "the code has expired")
        case .blocked(let wait): throw APIError.tooManyGuesses(limit: codes.guesses.allowance, wait: wait)
        case .wrongType:
            throw APIError("unsupported_test_type", status: .preconditionFailed, "the code's type is not in accept")
        }
    }
}
