import CercaBase
import CercaCommands
import CercaCryptography
import CercaExposureAPI
import CercaServiceHost
import CercaStorage
import GAEN

/// The keys that sign what is published, and the list of them that the root key signs.
///
/// The first is a secret file. Later ones are sealed in the store, so that a rotation reaches every replica.
package final class SigningKeys: Sendable {
    /// The keys as of one revision of the list.
    package struct Ring: Sendable {
        package let root: VerifyingKey
        package let list: SigningKeyList
        let signedList: String
        /// For export files and the configuration.
        package let current: ExportSigner
        package let dp3t: ExportSigner
        let endorsements: [String]
    }

    typealias Listing = (list: SigningKeyList, endorsements: [String])

    static let migration = Migration(
        "signing keys",
        [
            "CREATE TABLE signing_keys (version TEXT PRIMARY KEY, sealed BYTEA NOT NULL)",
            """
            CREATE TABLE key_list (
                id BIGINT PRIMARY KEY CHECK (id = 1), root_key TEXT NOT NULL, signed_list TEXT NOT NULL,
                endorsements TEXT NOT NULL)
            """,
        ])

    private static let firstVersion = "v1"

    private let context: ServiceContext
    private let keyID: String?
    private let first: SigningKey
    private let sealing: SealingKey
    private let cache = Locked<Ring?>(nil)
    /// Devices never go back to an older list, so none is handed out that a failover could undo.
    private let confirmedList = Locked("")

    /// The root key's file is only read here, for a new store, and by `rotate`. In between it can be kept offline.
    init(_ context: ServiceContext, secret: Secret<32>, keyID: String?) async throws {
        self.context = context
        self.keyID = keyID
        first = try await context.secrets.signingKey("signing-key")
        sealing = SealingKey(secret: secret)
        if try await context.database.read({ try $0.rows("SELECT 1 FROM key_list").isEmpty }) {
            let root = try await context.secrets.signingKey("root-key")
            let key = TrustedKey(id: keyID ?? "cerca", version: Self.firstVersion, key: first.verifyingKey)
            let list = try JWT.sign(SigningKeyList(revision: 1, keys: [key], dp3tKeys: [key], revoked: []), with: root)
            let endorsement = try Self.endorsement(of: root, by: first)
            try await context.database.write { transaction in
                try transaction.execute(
                    "INSERT INTO key_list VALUES (1, \(root.verifyingKey.pem), \(list), \(endorsement)) ON CONFLICT DO NOTHING"
                )
            }
        }
    }

    /// As last read, which a job does every few seconds. What is stored for good uses `ring(in:)`.
    package func ring() async throws -> Ring {
        if let ring = cache.current { return ring }
        return try await refresh()
    }

    @discardableResult
    func refresh() async throws -> Ring {
        let ring = try await context.database.read { try self.ring(in: $0) }
        if confirmedList.current == ring.signedList { return ring }
        let confirmed = try await context.database.readConfirmed { try self.ring(in: $0) }
        confirmedList.withLock { $0 = confirmed.signedList }
        return confirmed
    }

    func ring(in transaction: Transaction) throws -> Ring {
        guard let row = try transaction.rows("SELECT * FROM key_list").first else {
            throw DatabaseError("the list of signing keys is missing")
        }
        let signedList: String = try row.get("signed_list")
        if let ring = cache.current, ring.signedList == signedList { return ring }
        let root = try VerifyingKey(pem: row.get("root_key"))
        let list = try JWT(signedList).claims(SigningKeyList.self, verifiedBy: root)
        let ring = try Ring(
            root: root, list: list, signedList: signedList, current: signer(list.keys.first, in: transaction),
            dp3t: signer(list.dp3tKeys.first, in: transaction),
            endorsements: row.get("endorsements", as: String.self).split(separator: " ").map(String.init))
        cache.withLock { $0 = ring }
        return ring
    }

    /// Starts signing with a new key. Older keys stay trusted, since files are never signed again, unless revoked.
    package func rotate(includingDP3T: Bool, revokingOthers: Bool) async throws -> Ring {
        try await rotate(includingDP3T: includingDP3T, revokingOthers: revokingOthers, following: nil)
    }

    /// `later` stands in for the store's own list, when a restore finds that devices have seen a newer one.
    func rotate(includingDP3T: Bool, revokingOthers: Bool, following later: Listing?) async throws -> Ring {
        let root = try await context.secrets.signingKey("root-key")
        try await context.database.write { [self] transaction in
            try transaction.lock("signing keys")
            let stored = try ring(in: transaction)
            let old: Listing = later ?? (stored.list, stored.endorsements)
            let (key, version) = (SigningKey(), "v\(old.list.revision + 1)")
            let listed = [
                TrustedKey(
                    id: keyID ?? old.list.keys.first?.id ?? stored.current.id, version: version, key: key.verifyingKey)
            ]
            let dp3tKeys = (includingDP3T ? listed : []) + old.list.dp3tKeys
            let list = SigningKeyList(
                revision: old.list.revision + 1, keys: listed + (revokingOthers ? [] : old.list.keys),
                dp3tKeys: revokingOthers ? Array(dp3tKeys.prefix(1)) : dp3tKeys,
                revoked: (revokingOthers ? old.list.keys : []) + old.list.revoked)
            let endorsements = [try Self.endorsement(of: root, by: key)] + (revokingOthers ? [] : old.endorsements)
            try transaction.execute("DELETE FROM signing_keys WHERE version <> \(dp3tKeys.first?.version)")
            let sealed = sealing.seal(Array(key.pem.utf8), context: "signing key " + version)
            try transaction.execute("INSERT INTO signing_keys (version, sealed) VALUES (\(version), \(sealed))")
            try transaction.execute(
                """
                UPDATE key_list
                SET signed_list = \(try JWT.sign(list, with: root)), endorsements = \(endorsements.joined(separator: " "))
                """)
        }
        return try await refresh()
    }

    /// The store keeps the id that its keys were made with, whatever the setting says now.
    func examine() async throws -> Finding {
        let ring = try await ring()
        guard keyID == nil || keyID == ring.current.id else {
            return Finding(
                "signing keys", isHealthy: false, "their id is \(ring.current.id); rotate-key applies --key-id")
        }
        let signers = "exports are signed with \(ring.current.version), and DP-3T replies with \(ring.dp3t.version)"
        return Finding("signing keys", isHealthy: true, signers)
    }

    private static func endorsement(of root: SigningKey, by key: SigningKey) throws -> String {
        try JWT.sign(AuthorityDocument.Endorsement(root: root.verifyingKey), with: key)
    }

    private func signer(_ listed: TrustedKey?, in transaction: Transaction) throws -> ExportSigner {
        guard let listed else { throw DatabaseError("no signing key is listed") }
        let (id, version) = (listed.id, listed.version)
        if version == Self.firstVersion { return ExportSigner(id: id, version: version, key: first) }
        let sealed: [UInt8] = try transaction.value("SELECT sealed FROM signing_keys WHERE version = \(version)")
        guard let pem = sealing.open(sealed, context: "signing key " + version) else {
            throw DatabaseError("the signing key \(version) is damaged")
        }
        return ExportSigner(id: id, version: version, key: try SigningKey(pem: pem.text))
    }
}
