import CercaBackup
import CercaBase
import CercaCommands
import CercaPostgresDriver
import CercaSQLiteDriver
import CercaStorage

/// Where the services keep their stores and secrets.
package struct StoreLocation: Sendable {
    private static let data = Option(
        "data", .text("DIR"), "The folder for SQLite files and secrets. Default: ~/.local/share/cerca."
    ).setting
    private static let databaseURL = Option(
        "database-url", .text("URL"), "Use PostgreSQL, as postgresql://USER:PASSWORD@HOST/DATABASE."
    ).setting
    private static let connections = Option(
        "database-connections", .integer(1...500), default: 16, "The most PostgreSQL connections a service opens."
    ).setting
    private static let secrets = Option(
        "secrets", .text("DIR"), "The folder of secrets, the same on every replica. Default: DATA/secrets."
    ).setting

    package static let options = [data.spec, databaseURL.spec, connections.spec, secrets.spec]

    let secretsFolder: String
    let dataFolder: String
    let url: String?
    private let connectionLimit: Int

    package init(_ invocation: Invocation) throws {
        let environment = invocation.environment
        let shared = environment["XDG_DATA_HOME"] ?? (environment["HOME"] ?? ".") + "/.local/share"
        dataFolder = try invocation[Self.data] ?? shared + "/cerca"
        secretsFolder = try invocation[Self.secrets] ?? dataFolder + "/secrets"
        url = try invocation[Self.databaseURL]
        connectionLimit = try invocation[Self.connections]
    }

    func database(_ name: String) throws -> Database {
        try DataFolder(dataFolder).requireSettled()
        if let url { return .postgres(url: url, schema: name, connections: connectionLimit) }
        try File.createPrivateFolder(dataFolder)
        return try .sqlite(path: "\(dataFolder)/\(name).sqlite")
    }

    /// Never the URL, which may hold a password.
    func describe(_ name: String) -> String {
        url == nil ? "\(dataFolder)/\(name).sqlite" : "the PostgreSQL schema \(name)"
    }
}
