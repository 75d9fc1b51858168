import CercaBase
import CercaCryptography

/// One step of a store's schema. Its number is its place in the list, so a released one is never edited or moved.
package struct Migration: Sendable {
    package let name: String
    let statements: [SQL]

    package init(_ name: String, _ statements: [SQL]) {
        self.name = name
        self.statements = statements
    }

    /// Layout does not count, so a formatter cannot make a stored schema look foreign.
    func checksum(for dialect: Dialect) -> String {
        let script = statements.map { $0.render(for: dialect).text }.joined(separator: ";")
        return SHA256.hash(Array(script.filter { !$0.isWhitespace }.utf8)).hex
    }
}

extension Database {
    /// Applies, all or nothing, the migrations that the store lacks, and gives how many those were.
    @discardableResult
    package func migrate(_ migrations: [Migration]) async throws -> Int {
        try await write { transaction in
            // Replicas that start together take turns, and all but the first find nothing to do.
            try transaction.liftTimeLimit()
            try transaction.lock("migrations")
            try transaction.createMigrationTable()
            let applied = try transaction.values(
                "SELECT checksum FROM schema_migrations ORDER BY number", as: String.self)
            try Self.check(applied, against: migrations, dialect: dialect)
            for (index, migration) in migrations.enumerated().dropFirst(applied.count) {
                for statement in migration.statements { try transaction.execute(statement) }
                try transaction.execute(
                    """
                    INSERT INTO schema_migrations (number, name, checksum)
                    VALUES (\(index + 1), \(migration.name), \(migration.checksum(for: dialect)))
                    """)
            }
            return migrations.count - applied.count
        }
    }

    private static func check(_ applied: [String], against migrations: [Migration], dialect: Dialect) throws {
        guard applied.count <= migrations.count else {
            throw DatabaseError(
                "its schema is version \(applied.count), newer than this program's \(migrations.count); "
                    + "upgrade the program")
        }
        for (checksum, migration) in zip(applied, migrations) where checksum != migration.checksum(for: dialect) {
            throw DatabaseError(
                "its migration \"\(migration.name)\" differs from this program's; it belongs to another program")
        }
    }
}

extension Transaction {
    fileprivate func liftTimeLimit() throws {
        if dialect == .postgres { try execute("SET LOCAL statement_timeout = 0") }
    }

    fileprivate func createMigrationTable() throws {
        try execute(
            """
            CREATE TABLE IF NOT EXISTS schema_migrations (
                number BIGINT PRIMARY KEY, name TEXT NOT NULL, checksum TEXT NOT NULL)
            """)
    }
}
