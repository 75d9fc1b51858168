import CercaBase
import CercaStorage

/// What was copied of one store.
package struct StoreSummary: Encodable, Sendable {
    package let name: String
    package let takenAt: Instant
    /// How many migrations it had.
    package let version: Int
    package let rows: Int
}

extension ArchiveWriter {
    /// Adds one snapshot of the store, which holds up no writer. `endStore` must follow.
    package func add(_ name: String, from database: Database, clock: any WallClock) async throws -> StoreSummary {
        try await database.read { [self] transaction in
            let takenAt = clock.now
            try transaction.liftTimeLimits()
            let migrations = try transaction.migrationNames()
            try write(.store, json: Archive.StoreHeading(name: name, takenAt: takenAt, migrations: migrations))
            var rows = 0
            for table in try Table.all(in: transaction) {
                let heading = Archive.TableHeading(
                    name: table.name, columns: table.columns.map(\.name), lastID: try table.lastID(in: transaction))
                try write(.table, json: heading)
                let tally = try table.scan(in: transaction) { try write(.rows, $0) }
                try write(.tally, json: tally)
                rows += tally.rows
            }
            return StoreSummary(name: name, takenAt: takenAt, version: migrations.count, rows: rows)
        }
    }
}

extension Transaction {
    func migrationNames() throws -> [String] {
        try values("SELECT name FROM schema_migrations ORDER BY number")
    }
}
