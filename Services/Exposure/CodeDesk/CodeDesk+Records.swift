import CercaAccounts
import CercaBase
import CercaPages
import CercaStorage
import CercaVerificationAPI
import FoundationEssentials

extension CodeDesk {
    enum State: Sendable {
        case unused(until: Instant)
        /// When is not known.
        case used
        case expired
        case revoked
    }

    struct Record: Sendable {
        let uuid: String
        let day: UTCDay
        let state: State
        /// Both are gone once the code has been used, or a day after it expires.
        let type: TestType?
        let reference: String?
    }

    /// The newest first. `search` is a whole reference or a receipt.
    func records(matching search: String, from offset: Int, limit: Int, for actor: Actor) async throws -> [Record] {
        let start = search.lowercased().filter { $0 != "-" }
        let condition: SQL =
            search.isEmpty ? "TRUE" : "reference_digest = \(digest(of: search)) OR substr(uuid, 1, 8) = \(start)"
        return try await records(where: condition, from: offset, limit: limit, for: actor)
    }

    func record(_ uuid: String, for actor: Actor) async throws -> Record {
        let name = UUID(uuidString: uuid)?.uuidString.lowercased() ?? ""
        guard let record = try await records(where: "uuid = \(name)", from: 0, limit: 1, for: actor).first else {
            throw Mistake.notFound
        }
        return record
    }

    func uuid(of code: VerificationCode) async throws -> String? {
        try await context.database.read {
            try $0.values("SELECT uuid FROM issued_codes WHERE digest = \(codes.digest(code))", as: String.self).first
        }
    }

    private func records(where condition: SQL, from offset: Int, limit: Int, for actor: Actor) async throws -> [Record]
    {
        // Used codes have no place among the others of their day, which would tell when they were issued.
        let records = try await context.database.read { transaction in
            try transaction.rows(
                """
                SELECT uuid, issued_on, is_revoked, has_lapsed, codes.expires_at AS usable_until, test_type, reference
                FROM issued_codes LEFT JOIN codes ON codes.digest = issued_codes.digest WHERE \(condition)
                ORDER BY issued_on DESC, coalesce(codes.expires_at, 0) DESC, uuid LIMIT \(limit) OFFSET \(offset)
                """
            ).map(record(in:))
        }
        if records.contains(where: { $0.reference != nil }) {
            try await context.database.write { try context.audit.record(CodeWords.didRead, by: actor.name, in: $0) }
        }
        return records
    }

    private func record(in row: Row) throws -> Record {
        let uuid: String = try row.get("uuid")
        return try Record(
            uuid: uuid, day: row.get("issued_on"), state: state(in: row),
            type: row.get("test_type", as: String?.self).flatMap(TestType.init(rawValue:)),
            reference: row.get("reference", as: [UInt8]?.self).flatMap { reference(in: $0, of: uuid) })
    }

    private func state(in row: Row) throws -> State {
        if try row.get("is_revoked", as: Bool.self) { return .revoked }
        guard let end = try row.get("usable_until", as: Instant?.self) else {
            return try row.get("has_lapsed", as: Bool.self) ? .expired : .used
        }
        return end > context.clock.now ? .unused(until: end) : .expired
    }
}
