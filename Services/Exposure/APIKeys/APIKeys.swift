import CercaAccounts
import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaServiceHost
import CercaStorage
import CercaText

/// The keys with which laboratories and apps call the verification API. Each is kept only as a keyed hash.
package struct APIKeys: Sendable {
    package enum Role: String, CaseIterable, Codable, Sendable {
        /// Redeems codes.
        case device
        /// Issues, follows and expires them.
        case admin
    }

    package struct Entry: Encodable, Sendable {
        package let id: String
        let role: String
        let name: String
        let createdAt: Instant
        /// Only when it has just been made.
        package var key: String?
    }

    static let migration = Migration(
        "API keys",
        [
            """
            CREATE TABLE api_keys (
                digest BYTEA PRIMARY KEY, id TEXT NOT NULL UNIQUE, role TEXT NOT NULL, name TEXT NOT NULL,
                created_at BIGINT NOT NULL)
            """
        ])

    private static let made = Phrase(en: "Made an API key", es: "Creó una clave de API", pt: "Criou uma chave de API")
    private static let revoked = Phrase(
        en: "Revoked an API key", es: "Revocó una clave de API", pt: "Revogou uma chave de API")

    /// The device key that the authority publishes to ExposureKit.
    let published: String
    /// An admin key for another service in this process. It is never stored, and ends with the process.
    package let inProcess = RandomSource.secure.bytes(32).hex
    private let context: ServiceContext
    private let hash: KeyedHash

    init(_ context: ServiceContext, secret: Secret<32>) {
        self.context = context
        hash = KeyedHash(secret: secret, purpose: "API key")
        published = KeyedHash(secret: secret, purpose: "published API key").digest([]).base64URL
    }

    package func add(_ role: Role, name: String = "", by actor: Actor = .operatorShell) async throws -> Entry {
        let key = context.random.bytes(32).hex
        let entry = Entry(
            id: context.random.bytes(6).hex, role: role.rawValue, name: name, createdAt: context.clock.now, key: key)
        try await context.database.write { transaction in
            try transaction.execute(
                """
                INSERT INTO api_keys (digest, id, role, name, created_at)
                VALUES (\(hash.digest(Array(key.utf8))), \(entry.id), \(entry.role), \(name), \(entry.createdAt))
                """)
            try context.audit.record(Self.made, by: actor.name, about: "\(entry.id) \(name)", in: transaction)
        }
        return entry
    }

    func all() async throws -> [Entry] {
        try await context.database.read { transaction in
            try transaction.rows("SELECT * FROM api_keys ORDER BY created_at, id").map {
                try Entry(id: $0.get("id"), role: $0.get("role"), name: $0.get("name"), createdAt: $0.get("created_at"))
            }
        }
    }

    package func revoke(id: String, by actor: Actor = .operatorShell) async throws {
        try await context.database.write { transaction in
            let names: [String] = try transaction.values("DELETE FROM api_keys WHERE id = \(id) RETURNING name")
            guard let name = names.first else { throw Failure("no API key has that id; api-keys lists them") }
            try context.audit.record(Self.revoked, by: actor.name, about: "\(id) \(name)", in: transaction)
        }
    }

    func require(_ role: Role, of request: Request) async throws {
        let key = request.headers["X-API-Key"] ?? ""
        if role == .device, key == published { return }
        let digest = hash.digest(Array(key.utf8))
        if role == .admin, digest == hash.digest(Array(inProcess.utf8)) { return }
        let roles = try await context.database.read {
            try $0.values("SELECT role FROM api_keys WHERE digest = \(digest)", as: String.self)
        }
        guard roles == [role.rawValue] else {
            throw APIError("unauthorized", status: .unauthorized, "X-API-Key must hold a key with the role \(role)")
        }
    }
}
