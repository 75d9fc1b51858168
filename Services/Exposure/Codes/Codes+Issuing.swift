import CercaBase
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage
import CercaVerificationAPI
import FoundationEssentials

extension Codes {
    package struct Issued: Sendable {
        package let uuid: String
        package let code: VerificationCode
        package let expiresAt: Instant

        var receipt: String { Codes.receipt(of: uuid) }
    }

    static let oldestDateDays = 28

    /// What staff know a code by. It is no secret, and tells nothing of the digits.
    static func receipt(of uuid: String) -> String { "\(uuid.prefix(4))-\(uuid.dropFirst(4).prefix(4))".uppercased() }

    /// The result is the only place where the digits ever appear.
    package func issue(onset: UTCDay, type: TestType = .confirmed) async throws -> Issued {
        let today = context.clock.now.day
        let allowed = today.advanced(by: -Self.oldestDateDays)...today
        guard allowed.contains(onset) else {
            throw Failure("the onset must be from \(allowed.lowerBound) to \(allowed.upperBound), today in UTC")
        }
        return try await issue(Diagnosis(type: type, symptomDate: onset), uuid: UUID())
    }

    func issue(_ diagnosis: Diagnosis, uuid: UUID) async throws -> Issued {
        try await context.database.write { try issue(diagnosis, uuid: uuid, reference: nil, in: $0) }
    }

    /// The reference goes in the row that spending deletes, so it never outlasts the code.
    func issue(
        _ diagnosis: Diagnosis, uuid: UUID, reference: (sealed: [UInt8], digest: [UInt8])?, in transaction: Transaction
    ) throws -> Issued {
        let (name, now) = (uuid.uuidString.lowercased(), context.clock.now)
        let expiry = now + lifetime
        while true {
            let code = VerificationCode(random: context.random)
            let isNew = try transaction.execute(
                """
                INSERT INTO issued_codes (uuid, digest, expires_at, issued_on)
                VALUES (\(name), \(digest(code)), \(expiry), \(now.day)) ON CONFLICT DO NOTHING
                """)
            guard isNew == 1 else {
                if try transaction.rows("SELECT 1 FROM issued_codes WHERE uuid = \(name)").isEmpty { continue }
                throw APIError("uuid_already_exists", status: .conflict, "a code with this uuid has been issued")
            }
            try transaction.execute(
                """
                INSERT INTO codes (digest, test_type, symptom_date, test_date, expires_at, reference, reference_digest)
                VALUES (
                    \(digest(code)), \(diagnosis.type.rawValue), \(diagnosis.symptomDate), \(diagnosis.testDate),
                    \(expiry), \(reference?.sealed), \(reference?.digest))
                """)
            return Issued(uuid: name, code: code, expiresAt: expiry)
        }
    }

    func status(of uuid: String) async throws -> CodeStatus {
        try await context.database.read { try status(of: uuid, in: $0) }
    }

    func expire(_ uuid: String) async throws -> CodeStatus {
        try await context.database.write { transaction in
            let name = try status(of: uuid, in: transaction).uuid
            _ = try revoke(name, in: transaction)
            let status = try status(of: name, in: transaction)
            guard !status.claimed else { throw APIError("code_invalid", "the code has been used, so it cannot expire") }
            return status
        }
    }

    /// Makes a code expire now. False unless it could still have been used.
    func revoke(_ uuid: String, in transaction: Transaction) throws -> Bool {
        let past = context.clock.now - .seconds(1)
        let ownCode: SQL = "digest = (SELECT digest FROM issued_codes WHERE uuid = \(uuid))"
        guard
            try transaction.execute("UPDATE codes SET expires_at = \(past) WHERE \(ownCode) AND expires_at > \(past)")
                == 1
        else { return false }
        try transaction.execute("UPDATE issued_codes SET expires_at = \(past), is_revoked = TRUE WHERE uuid = \(uuid)")
        return true
    }

    private func status(of uuid: String, in transaction: Transaction) throws -> CodeStatus {
        let name = UUID(uuidString: uuid)?.uuidString.lowercased() ?? ""
        let rows = try transaction.rows(
            """
            SELECT expires_at, NOT has_lapsed AND digest NOT IN (
                SELECT digest FROM codes WHERE codes.digest = issued_codes.digest) AS is_claimed
            FROM issued_codes WHERE uuid = \(name)
            """)
        guard let row = rows.first else { throw APIError("code_not_found", status: .notFound, "no code has this uuid") }
        return try CodeStatus(uuid: name, claimed: row.get("is_claimed"), expiry: row.get("expires_at"))
    }
}
