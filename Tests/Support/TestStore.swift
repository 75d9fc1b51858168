import CercaBase
import CercaCryptography
import CercaPostgresDriver
import CercaSQLiteDriver
import CercaStorage

/// The databases on which every store test runs. A quick run has only SQLite.
package enum Engine: Sendable, CaseIterable {
    case sqlite, postgres

    package static var allCases: [Engine] { Environment.postgresFolder == nil ? [.sqlite] : [.sqlite, .postgres] }
}

/// An empty place for stores, which can be opened many times, as replicas would.
package struct TestStore: Sendable {
    package let folder: TemporaryFolder
    /// Nil on SQLite.
    package let url: String?

    package init(_ engine: Engine) async throws {
        folder = try TemporaryFolder()
        guard engine == .postgres, let server = Environment.postgresFolder else {
            url = nil
            return
        }
        let name = "test_" + RandomSource.secure.bytes(8).hex
        _ = try await Program("psql", "-h", server, "-U", "cerca", "postgres", "-c", "CREATE DATABASE \(name)").output()
        // On a busy disk a backend can take longer to start than the product waits.
        url = "postgresql://cerca@/\(name)?host=\(server)&connect_timeout=120"
    }

    package func open(_ name: String = "test") throws -> Database {
        try url.map { .postgres(url: $0, schema: name, connections: 6) } ?? .sqlite(path: folder.path("\(name).sqlite"))
    }

    /// The flags that point a command at this store.
    package var flags: [String] { ["--data", folder.path] + (url.map { ["--database-url", $0] } ?? []) }
}

extension Database {
    /// Every row of every table, in stored order.
    package func dump() async throws -> [String: [[SQLValue]]] {
        try await read { transaction in
            let tables = try transaction.values(
                """
                SELECT \(sqlite: "name FROM sqlite_master WHERE type = 'table'")
                \(postgres: "tablename FROM pg_tables WHERE schemaname = current_schema()")
                """, as: String.self)
            var dump: [String: [[SQLValue]]] = [:]
            for table in tables {
                dump[table] = try transaction.rows("SELECT * FROM \(table: table)").map(\.values)
            }
            return dump
        }
    }
}
