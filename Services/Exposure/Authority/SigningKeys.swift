import CercaBase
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

    static let migration = Migration(
        "signing keys",
        [
            "CREATE TABLE signing_keys (version TEXT PRIMARY KEY, sealed BYTEA NOT NULL)",
            """
            CREATE TABLE key_list (
                id BIGINT PRIMARY KEY CHECK (id = 1), root_key TEXT NOT NULL, signed_list TEXT NOT NULL,
                current_version TEXT NOT NULL, dp3t_version TEXT NOT NULL)
            """,
        ])

    private static let firstVersion = "v1"

    private let context: ServiceContext
    private let first: SigningKey
    private let sealing: SealingKey
    private let cache = Locked<Ring?>(nil)

    /// The root key's file is only read here, for a new store, and by `rotate`. In between it can be kept offline.
    init(_ context: ServiceContext, secret: Secret<32>, keyID: String) async throws {
        self.context = context
        first = try await context.secrets.signingKey("signing-key")
        sealing = SealingKey(secret: secret)
        if try await context.database.read({ try $0.rows("SELECT 1 FROM key_list").isEmpty }) {
            let root = try await context.secrets.signingKey("root-key")
            let key = TrustedKey(id: keyID, version: Self.firstVersion, key: first.verifyingKey)
            let list = try JWT.sign(SigningKeyList(revision: 1, keys: [key], revoked: []), with: root)
            try await context.database.write { transaction in
                try transaction.execute(
                    """
                    INSERT INTO key_list VALUES (1, \(root.verifyingKey.pem), \(list), \(key.version), \(key.version))
                    ON CONFLICT DO NOTHING
                    """)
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
        try await context.database.read { try self.ring(in: $0) }
    }

    func ring(in transaction: Transaction) throws -> Ring {
        guard let row = try transaction.rows("SELECT * FROM key_list").first else {
            throw DatabaseError("the list of signing keys is missing")
        }
        let signedList: String = try row.get("signed_list")
        if let ring = cache.current, ring.signedList == signedList { return ring }
        let root = try VerifyingKey(pem: row.get("root_key"))
        let list = try JWT(signedList).claims(SigningKeyList.self, verifiedBy: root)
        let signers = try ["current_version", "dp3t_version"].map { try signer(row.get($0), of: list, in: transaction) }
        let ring = Ring(
            root: root, list: list, signedList: signedList, current: signers[0], dp3t: signers[1],
            endorsements: try signers.map {
                try JWT.sign(AuthorityDocument.Endorsement(root: root), with: $0.key, keyID: $0.version)
            })
        cache.withLock { $0 = ring }
        return ring
    }

    /// Starts signing with a new key. Older keys stay trusted, since files are never signed again, unless revoked.
    package func rotate(includingDP3T: Bool, revokingOthers: Bool) async throws -> Ring {
        let root = try await context.secrets.signingKey("root-key")
        try await context.database.write { [self] transaction in
            try transaction.lock("signing keys")
            let old = try ring(in: transaction)
            let (key, version) = (SigningKey(), "v\(old.list.revision + 1)")
            let dp3t = includingDP3T ? version : old.dp3t.version
            let revoked = revokingOthers ? old.list.keys.filter { $0.version != dp3t } : []
            let kept = old.list.keys.filter { !revoked.contains($0) }
            let list = SigningKeyList(
                revision: old.list.revision + 1,
                keys: [TrustedKey(id: old.current.id, version: version, key: key.verifyingKey)] + kept,
                revoked: revoked + old.list.revoked)
            try transaction.execute("DELETE FROM signing_keys WHERE version <> \(dp3t)")
            let sealed = sealing.seal(Array(key.pem.utf8), context: "signing key " + version)
            try transaction.execute("INSERT INTO signing_keys (version, sealed) VALUES (\(version), \(sealed))")
            try transaction.execute(
                """
                UPDATE key_list
                SET signed_list = \(try JWT.sign(list, with: root)), current_version = \(version), dp3t_version = \(dp3t)
                """)
        }
        return try await refresh()
    }

    private func signer(_ version: String, of list: SigningKeyList, in transaction: Transaction) throws -> ExportSigner
    {
        let id = list.keys.first { $0.version == version }?.id ?? ""
        if version == Self.firstVersion { return ExportSigner(id: id, version: version, key: first) }
        let sealed: [UInt8] = try transaction.value("SELECT sealed FROM signing_keys WHERE version = \(version)")
        guard let pem = sealing.open(sealed, context: "signing key " + version) else {
            throw DatabaseError("the signing key \(version) is damaged")
        }
        return ExportSigner(id: id, version: version, key: try SigningKey(pem: pem.text))
    }
}
