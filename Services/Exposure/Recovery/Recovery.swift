import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaServiceHost
import CercaStorage

/// Brings a restored store up to what the lost system had made public, so that nothing is published twice.
struct Recovery: Sendable {
    static let migration = Migration(
        "recovery",
        [
            "CREATE TABLE lost_batches (release_time BIGINT PRIMARY KEY, notice TEXT NOT NULL)",
            "CREATE TABLE last_restore (id BIGINT PRIMARY KEY CHECK (id = 1), restored_at BIGINT NOT NULL)",
            "CREATE TABLE authority_documents (digest BYTEA PRIMARY KEY, made_at BIGINT NOT NULL, body BYTEA NOT NULL)",
        ])

    let restoration: Restoration
    let context: ServiceContext
    let ring: SigningKeys.Ring
    /// What each source holds.
    let holdings: [(source: any PublishedSource, files: Set<PublishedFile>)]
    private let missedRotations: Int
    private let unreadStores: Int

    /// Devices refuse a list of signing keys that is older than one that they have seen. So if a source has a newer list
    /// than the backup, whose private keys are lost, this continues that list with a new key.
    init(
        _ restoration: Restoration, from sources: [any PublishedSource], keys: SigningKeys, context: ServiceContext
    ) async throws {
        self.restoration = restoration
        self.context = context
        let restored = try await keys.ring()
        var newest: SigningKeys.Listing = (restored.list, restored.endorsements)
        var holdings: [(source: any PublishedSource, files: Set<PublishedFile>)] = []
        for source in sources {
            guard let files = try await source.unlessBroken({ try await source.files() }) else { continue }
            if let signed = try await source.unlessBroken({ try await source.keyList() }) {
                guard let list = try? JWT(signed.text).claims(SigningKeyList.self, verifiedBy: restored.root) else {
                    guard let folder = source as? PublishedFolder else { continue }
                    throw Failure(
                        "\(folder.path) holds the files of another store than the backup's; give the right one")
                }
                if list.revision > newest.list.revision { newest = (list, signed.endorsements) }
            }
            holdings.append((source, Set(files)))
        }
        self.holdings = holdings
        unreadStores = sources.count - holdings.count
        missedRotations = newest.list.revision - restored.list.revision
        guard missedRotations > 0 else {
            ring = restored
            return
        }
        do {
            let lacksDP3TKey = newest.list.dp3tKeys.first != restored.list.dp3tKeys.first
            ring = try await keys.rotate(includingDP3T: lacksDP3TKey, revokingOthers: false, following: newest)
        } catch let failure as Failure {
            throw Failure(
                "the signing keys were rotated after the backup, so a new one must be made; put exposure-root-key.pem "
                    + "among the secrets (\(failure))")
        }
    }

    var notes: [Restoration.Note] {
        let text = "the signing keys were rotated after the backup; the new key is \(ring.current.version)"
        return [
            .init("missedRotations", missedRotations, text),
            .init("unreadStores", unreadStores, "took no file from the store that was in the way, or it is another's"),
        ]
    }

    /// Any of them may have been used since the backup.
    static func expireCredentials(at now: Instant, in transaction: Transaction) throws -> [Restoration.Note] {
        let past = now - .seconds(1)
        let live: SQL = "WHERE expires_at > \(past)"
        try transaction.execute(
            """
            UPDATE issued_codes SET expires_at = \(past), is_revoked = TRUE
            WHERE digest IN (SELECT digest FROM codes \(live))
            """)
        let codes = try transaction.execute("UPDATE codes SET expires_at = \(past) \(live)")
        let tokens = try transaction.execute("DELETE FROM tokens")
        try transaction.execute("DELETE FROM last_restore")
        try transaction.execute("INSERT INTO last_restore VALUES (1, \(now))")
        let tests: Int = try transaction.value("SELECT count(*) FROM pending_tests \(live)")
        return [
            .init("expiredCodes", codes, "expired \(codes.counting("code")); issue new ones to who has not reported"),
            .init("expiredTokens", tokens, "expired \(tokens.counting("token")) that codes had been traded for"),
            .init("pendingTests", tests, "\(tests.counting("test")) pending; enter any result that came meanwhile"),
        ]
    }

    /// The first of the sources' copies of the files that `accept` makes something of.
    func first<Value>(of files: [PublishedFile], _ accept: ([[UInt8]]) -> Value?) async throws -> Value? {
        for (source, held) in holdings where held.isSuperset(of: files) {
            var contents: [[UInt8]] = []
            for file in files {
                let bytes = try await source.unlessBroken { try await source.contents(of: file) }
                if let bytes { contents.append(bytes) }
            }
            if contents.count == files.count, let value = accept(contents) { return value }
        }
        return nil
    }

    var allFiles: Set<PublishedFile> { holdings.reduce([]) { $0.union($1.files) } }

    static func note(_ key: String, refused files: [PublishedFile]) -> Restoration.Note {
        let paths = files.prefix(5).map(\.path).joined(separator: ", ") + (files.count > 5 ? ", …" : "")
        return .init(
            key, files.count,
            "refused \(files.count.counting("file")) with no valid signature; remove from the folder: \(paths)")
    }
}

extension PublishedSource {
    /// The store that is being replaced may be broken in any way. A folder may hold the only copies, so its errors count.
    fileprivate func unlessBroken<Value>(_ read: () async throws -> Value?) async throws -> Value? {
        self is PublishedFolder ? try await read() : try? await read()
    }
}
