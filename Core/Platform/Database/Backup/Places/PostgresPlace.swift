import CercaBase
import CercaPostgresDriver
import CercaStorage

/// A database with a schema for each store.
package struct PostgresPlace: StorePlace {
    private let url: String
    /// One connection, to a schema that is always there, so that looking makes nothing.
    private let catalog: Database

    package init(url: String) {
        self.url = url
        catalog = .postgres(url: url, schema: "pg_catalog", connections: 1)
    }

    package func existing(_ name: String) async throws -> Database? {
        let hasTables: Bool = try await catalog.read {
            try $0.value("SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = \(name))")
        }
        return hasTables ? .postgres(url: url, schema: name, connections: 1) : nil
    }

    package func isInUse(_ name: String) async throws -> Bool {
        try await catalog.read { try !Self.tryToHold(name, in: $0) }
    }

    package func newDraft(of name: String) async throws -> Database {
        try await catalog.write { transaction in
            guard try Self.holdDraft(of: name, in: transaction) else {
                throw Failure("another restore or migrate-store is at work on \(describe(name))")
            }
            try transaction.execute("DROP SCHEMA IF EXISTS \(table: Self.draft(name)) CASCADE")
        }
        return .postgres(url: url, schema: Self.draft(name), connections: 1)
    }

    /// All or nothing. A service that connects meanwhile waits, and then finds the new store.
    package func promoteDrafts(of names: [String]) async throws {
        try await catalog.write { transaction in
            try transaction.liftTimeLimits()
            for name in names {
                guard try Self.tryToHold(name, in: transaction) else {
                    throw Failure("\(describe(name)) has come into use; stop its services everywhere")
                }
                try transaction.execute("DROP SCHEMA IF EXISTS \(table: name) CASCADE")
                try transaction.execute("ALTER SCHEMA \(table: Self.draft(name)) RENAME TO \(table: name)")
            }
        }
    }

    package func discardDraft(of name: String) async throws {
        try await catalog.write { transaction in
            guard try Self.holdDraft(of: name, in: transaction) else { return }
            try transaction.execute("DROP SCHEMA IF EXISTS \(table: Self.draft(name)) CASCADE")
        }
    }

    package func describe(_ name: String) -> String { "the PostgreSQL schema \(name)" }

    private static func draft(_ name: String) -> String { name + "_draft" }

    /// Every connection to a store shares this lock.
    private static func tryToHold(_ name: String, in transaction: Transaction) throws -> Bool {
        try transaction.value("SELECT pg_try_advisory_xact_lock(hashtextextended(\("cerca store " + name), 0))")
    }

    /// Until this process ends.
    private static func holdDraft(of name: String, in transaction: Transaction) throws -> Bool {
        try transaction.value("SELECT pg_try_advisory_lock(hashtextextended(\("cerca draft " + name), 0))")
    }
}
