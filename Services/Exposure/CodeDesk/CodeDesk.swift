import CercaAccounts
import CercaBase
import CercaCryptography
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText
import FoundationEssentials

/// Where staff issue and revoke codes.
///
/// A reference can name a patient. It is sealed, stays out of the audit trail, and is erased when its code is spent,
/// since beside the time of issue it would point to a key in a small batch.
package struct CodeDesk: Sendable {
    /// A new code, and what it is for. Nothing else ever holds the digits.
    package struct Slip: Sendable {
        package let issued: Codes.Issued
        let order: CodeOrder
    }

    let context: ServiceContext
    let codes: Codes
    let publicity: Publicity
    private let sealing: SealingKey
    private let hash: KeyedHash

    init(_ context: ServiceContext, secret: Secret<32>, codes: Codes, publicity: Publicity) {
        self.context = context
        self.codes = codes
        self.publicity = publicity
        sealing = SealingKey(secret: secret)
        hash = KeyedHash(secret: secret, purpose: "code reference")
    }

    package func terms() async throws -> CodeOrder.Terms {
        let today = context.clock.now.day
        // A DP-3T batch cannot say how sure a case is, or withdraw one.
        let isGraded = try await publicity.publishedProtocol() == .gaen
        return CodeOrder.Terms(
            days: today.advanced(by: -Codes.oldestDateDays)...today,
            types: isGraded ? [.confirmed, .likely, .negative] : [.confirmed])
    }

    package func issue(_ order: CodeOrder, by actor: Actor) async throws -> Slip {
        guard let slip = try await issue([order], by: actor).first else {
            throw Mistake(CodeWords.referenceTaken, field: "reference", status: .conflict)
        }
        return slip
    }

    /// All or nothing. An order that already has a usable code is passed over, unless that is to be replaced.
    func issue(_ orders: [CodeOrder], replacing: Bool = false, by actor: Actor) async throws -> [Slip] {
        try await context.database.write { transaction in
            try transaction.lock("code references")
            for order in orders where replacing { try revokeCodes(of: order, by: actor, in: transaction) }
            let slips = try unmet(among: orders, in: transaction).map { order in
                let uuid = UUID()
                let reference = order.reference.map {
                    (sealed: sealing.seal(Array($0.utf8), context: Self.place(uuid.uuidString)), digest: digest(of: $0))
                }
                return Slip(
                    issued: try codes.issue(order.diagnosis, uuid: uuid, reference: reference, in: transaction),
                    order: order)
            }
            if !slips.isEmpty {
                try context.audit.record(CodeWords.didIssue(slips.count), by: actor.name, in: transaction)
            }
            return slips
        }
    }

    func unmet(among orders: [CodeOrder], in transaction: Transaction) throws -> [CodeOrder] {
        try orders.filter { order in
            guard let reference = order.reference else { return true }
            return try transaction.rows(
                """
                SELECT 1 FROM codes WHERE reference_digest = \(digest(of: reference))
                AND test_type = \(order.diagnosis.type.rawValue) AND expires_at > \(context.clock.now)
                """
            ).isEmpty
        }
    }

    package func revoke(_ uuid: String, by actor: Actor) async throws {
        try await context.database.write { transaction in
            guard uuid.printable == uuid, try codes.revoke(uuid, in: transaction) else {
                throw Mistake(CodeWords.cannotRevoke, status: .conflict)
            }
            try context.audit.record(
                CodeWords.didRevoke, by: actor.name, about: Codes.receipt(of: uuid), in: transaction)
        }
    }

    private func revokeCodes(of order: CodeOrder, by actor: Actor, in transaction: Transaction) throws {
        guard let reference = order.reference else { return }
        let uuids: [String] = try transaction.values(
            """
            SELECT uuid FROM codes JOIN issued_codes ON issued_codes.digest = codes.digest
            WHERE reference_digest = \(digest(of: reference)) AND test_type = \(order.diagnosis.type.rawValue)
            """)
        for uuid in uuids where try codes.revoke(uuid, in: transaction) {
            try context.audit.record(
                CodeWords.didRevoke, by: actor.name, about: Codes.receipt(of: uuid), in: transaction)
        }
    }

    func digest(of reference: String) -> [UInt8] { hash.digest(Array(reference.folded.utf8)) }

    func reference(in sealed: [UInt8], of uuid: String) -> String? {
        sealing.open(sealed, context: Self.place(uuid))?.text
    }

    private static func place(_ uuid: String) -> String { "reference of " + uuid.lowercased() }
}
