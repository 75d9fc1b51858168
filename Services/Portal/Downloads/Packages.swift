import CercaAccounts
import CercaAudit
import CercaBase
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText

/// The packages that the operator lists.
struct Packages: Sendable {
    static let limit = 50
    static let migration = Migration(
        "packages",
        [
            """
            CREATE TABLE packages (
                url TEXT PRIMARY KEY, platform TEXT NOT NULL, version TEXT NOT NULL, sha256 TEXT, position BIGINT NOT NULL)
            """
        ])

    let context: ServiceContext

    /// The last listed first.
    func all() async throws -> [AppPackage] { try await context.database.read { try $0.packages() } }

    /// Listing an address again replaces what was said of it.
    func add(_ package: AppPackage, by actor: Actor) async throws {
        try package.check()
        try await context.database.write { transaction in
            try transaction.lock("packages")
            try transaction.execute("DELETE FROM packages WHERE url = \(package.url)")
            guard try transaction.value("SELECT count(*) FROM packages", as: Int.self) < Self.limit else {
                throw Mistake(
                    Phrase(
                        en: "At most \(Self.limit) packages can be listed. Remove an old one first.",
                        es: "Puede haber \(Self.limit) paquetes como máximo. Primero quita uno viejo.",
                        pt: "Pode haver no máximo \(Self.limit) pacotes. Primeiro remova um antigo."))
            }
            try transaction.execute(
                """
                INSERT INTO packages (url, platform, version, sha256, position)
                VALUES (\(package.url), \(package.platform.rawValue), \(package.version), \(package.sha256?.lowercased()),
                    (SELECT coalesce(max(position), 0) + 1 FROM packages))
                """)
            let action = Phrase(en: "Listed a package", es: "Anunció un paquete", pt: "Listou um pacote")
            try context.audit.record(action, by: actor.name, about: package.url, in: transaction)
        }
    }

    func remove(url: String, by actor: Actor) async throws {
        try await context.database.write { transaction in
            guard try transaction.execute("DELETE FROM packages WHERE url = \(url)") == 1 else {
                throw Mistake(
                    Phrase(
                        en: "No package is listed at that address.", es: "No hay un paquete con esa dirección.",
                        pt: "Não há pacote com esse endereço."), status: .notFound)
            }
            let action = Phrase(en: "Removed a package", es: "Quitó un paquete", pt: "Removeu um pacote")
            try context.audit.record(action, by: actor.name, about: url, in: transaction)
        }
    }
}

extension Transaction {
    func packages() throws -> [AppPackage] {
        try rows("SELECT * FROM packages ORDER BY position DESC").map { row in
            guard let platform = AppPackage.Platform(rawValue: try row.get("platform")) else {
                throw Failure("a package is for an unknown platform")
            }
            return try AppPackage(
                platform: platform, version: row.get("version"), url: row.get("url"), sha256: row.get("sha256"))
        }
    }
}
