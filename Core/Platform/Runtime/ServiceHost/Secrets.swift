import CercaBase
import CercaCommands
import CercaCryptography
import CercaStorage

/// A service's secret files. Each is made on first use or supplied, and its store remembers a fingerprint of it, so
/// that a replica with other secrets refuses to start instead of signing or hashing in a way the rest cannot read.
package struct Secrets: Sendable {
    package static let migration = Migration(
        "secret fingerprints", ["CREATE TABLE secret_fingerprints (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL)"])

    let folder: String
    let service: String
    let database: Database

    /// A P-256 private key in PEM form.
    package func signingKey(_ name: String) async throws -> SigningKey {
        try await load(name + ".pem", orCreate: SigningKey().pem) { text in
            let key = try SigningKey(pem: text)
            return (key, key.verifyingKey.fingerprint)
        }
    }

    /// 32 random bytes, written in hexadecimal.
    package func bytes(_ name: String) async throws -> Secret<32> {
        try await load(name + ".hex", orCreate: RandomSource.secure.bytes(32).hex + "\n") { text in
            guard let secret = [UInt8](hex: text.trimmed).flatMap(Secret<32>.init) else {
                throw Failure("it is not 64 hexadecimal digits")
            }
            return (secret, KeyedHash(secret: secret, purpose: "fingerprint").digest([]).hex)
        }
    }

    func examine() async throws -> Finding {
        let names = try await database.read { try $0.values("SELECT name FROM secret_fingerprints", as: String.self) }
        let shared = names.sorted().map(path).filter(File.isShared).joined(separator: " ")
        guard shared.isEmpty else { return .bad("secrets", "others can read some; run chmod 600 \(shared)") }
        return .good("secrets", "\(names.count.counting("file")) in \(folder); others can read none")
    }

    private func path(_ name: String) -> String { "\(folder)/\(service)-\(name)" }

    private func load<Value>(
        _ name: String, orCreate make: @autoclosure () -> String, parse: (String) throws -> (Value, fingerprint: String)
    ) async throws -> Value {
        let file = path(name)
        let lookUp: SQL = "SELECT fingerprint FROM secret_fingerprints WHERE name = \(name)"
        let known = try await database.read { try $0.values(lookUp, as: String.self).first }
        let advice = "restore the secrets that this store was first run with, or point --secrets at them"
        if !File.exists(file) {
            guard known == nil else { throw Failure("\(file) is missing; \(advice)") }
            try File.createPrivateFolder(folder)
            try File.createPrivate(Array(make().utf8), at: file)
        }
        let text = try File.read(file, limit: 1 << 16).text
        let (value, fingerprint): (Value, String)
        do {
            (value, fingerprint) = try parse(text)
        } catch {
            throw Failure("\(file): \(error)")
        }
        if known == fingerprint { return value }
        let stored = try await database.write { [fingerprint] transaction in
            try transaction.execute(
                "INSERT INTO secret_fingerprints VALUES (\(name), \(fingerprint)) ON CONFLICT DO NOTHING")
            return try transaction.value(lookUp, as: String.self)
        }
        guard stored == fingerprint else { throw Failure("\(file) does not fit the database; \(advice)") }
        return value
    }
}
