import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCryptography
import CercaHTTPTypes
import CercaPages
import CercaStorage

/// Files that wait between their preview and its confirmation. They are sealed in the store, so that any replica can
/// finish them, and only their sender can reach them.
struct Uploads: Sendable {
    struct Upload: Codable, Sendable {
        let name: String
        /// The form's settings, as a query.
        let settings: String
        let replaces: Bool
        let showsHealth: Bool
        var summary: ImportSummary
    }

    static let migration = Migration(
        "imports",
        [
            // `file` goes once it is imported. `details` is a sealed Upload.
            """
            CREATE TABLE uploads (
                position \(SQL.serialKey), id TEXT NOT NULL UNIQUE, account_id TEXT NOT NULL, details BYTEA NOT NULL,
                file BYTEA, expires_at BIGINT NOT NULL)
            """
        ])
    private static let lifetime = Duration.minutes(30)
    /// One more drops the sender's oldest.
    private static let limit = 4

    let importer: Importer

    var campus: Campus { importer.campus }
    private var sealing: SealingKey { SealingKey(secret: campus.secret) }

    /// Tries the import, and gives the id under which it can be seen and confirmed.
    func preview(_ kind: ImportKind, _ form: Form, by account: Account) async throws -> String {
        let file = try form.file("file")
        let (name, bytes) = (String(file.name.unicodeScalars.suffix(100)).printable, Array(file.bytes))
        var settings = Form()
        for field in ImportRequest.settings.keys { settings[field] = form[field] }
        var request = try ImportRequest(kind, from: .bytes(bytes, name: name), settings: settings, by: account)
        // Whoever confirms has seen the rejected rows, and agrees to leave them out.
        (request.isDryRun, request.rejectionLimit) = (true, .max)
        let upload = Upload(
            name: name, settings: String(settings.url(at: "").dropFirst()), replaces: request.replaces,
            showsHealth: request.showsHealth, summary: try await importer.runUpload(request, by: account))
        let id = campus.context.random.bytes(16).hex
        try await campus.database.write { transaction in
            let sealed = upload.summary.refusal == nil ? sealing.seal(bytes, context: "upload file \(id)") : nil
            try transaction.execute(
                """
                INSERT INTO uploads (id, account_id, details, file, expires_at)
                VALUES (\(id), \(account.id), \(seal(upload, as: id)), \(sealed), \(campus.now + Self.lifetime))
                """)
            try transaction.execute(
                """
                DELETE FROM uploads WHERE account_id = \(account.id) AND position NOT IN (
                    SELECT position FROM uploads WHERE account_id = \(account.id) ORDER BY position DESC LIMIT \(Self.limit))
                """)
        }
        return id
    }

    func upload(_ id: String, of account: Account) async throws -> Upload {
        let upload = try JSON.decode(Upload.self, from: await open("details", of: id, for: account) ?? [])
        guard !upload.showsHealth || account.holds(.healthOfficer) else { throw Mistake.forbidden }
        return upload
    }

    /// Confirming twice imports once.
    func confirm(_ id: String, by account: Account) async throws {
        let upload = try await upload(id, of: account)
        guard let bytes = try await open("file", of: id, for: account) else { return }
        var request = try ImportRequest(
            upload.summary.kind, from: .bytes(bytes, name: upload.name), settings: Form(encoded: upload.settings.utf8),
            by: account)
        (request.rejectionLimit, request.showsHealth) = (upload.summary.rejected, upload.showsHealth)
        do {
            let summary = try await importer.runUpload(request, by: account) { summary, transaction in
                var done = upload
                done.summary = summary
                let claimed = try transaction.execute(
                    "UPDATE uploads SET details = \(seal(done, as: id)), file = NULL WHERE id = \(id) AND file IS NOT NULL"
                )
                guard claimed == 1 else { throw AlreadySettled() }
            }
            guard summary.refusal == nil else { throw Mistake(UploadWords.outOfDate, status: .conflict) }
        } catch is AlreadySettled {}
    }

    func discard(_ id: String, by account: Account) async throws {
        try await campus.database.write {
            try $0.execute("DELETE FROM uploads WHERE id = \(id) AND account_id = \(account.id)")
        }
    }

    func removeExpired(in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM uploads WHERE expires_at <= \(campus.now)")
    }

    private func seal(_ upload: Upload, as id: String) throws -> [UInt8] {
        sealing.seal(try JSON.encode(upload), context: "upload details \(id)")
    }

    private func open(_ column: String, of id: String, for account: Account) async throws -> [UInt8]? {
        try await campus.database.read { transaction in
            let found: [[UInt8]?] = try transaction.values(
                """
                SELECT \(table: column) FROM uploads
                WHERE id = \(id) AND account_id = \(account.id) AND expires_at > \(campus.now)
                """)
            guard let sealed = found.first else { throw Mistake(UploadWords.expired, status: .notFound) }
            return sealed.flatMap { sealing.open($0, context: "upload \(column) \(id)") }
        }
    }
}

/// Another request confirmed or discarded the upload first.
private struct AlreadySettled: Error {}
