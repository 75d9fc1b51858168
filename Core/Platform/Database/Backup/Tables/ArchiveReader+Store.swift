import CercaBase
import CercaStorage

extension ArchiveReader {
    package typealias Loaded = (summary: StoreSummary, secrets: [String: [UInt8]])

    /// Fills an empty store from the next in the file, checks it, and brings it up to the last of `migrations`.
    ///
    /// All rows go in under one transaction id. Tables that number their rows go on past their last by what
    /// `skippingIDs` gives for the time of the snapshot.
    package func load(
        _ name: String, into database: Database, migrations: [Migration],
        skippingIDs: (Instant) -> Int64 = { _ in 0 }
    ) async throws -> Loaded {
        let heading = try decode(Archive.StoreHeading.self, .store, from: next())
        guard heading.name == name else { throw damage }
        guard heading.migrations.count <= migrations.count else {
            throw Failure(
                "the schema of \(name) is version \(heading.migrations.count), newer than this program's "
                    + "\(migrations.count); upgrade the program")
        }
        try await database.migrate(Array(migrations.prefix(heading.migrations.count)))
        let leap = skippingIDs(heading.takenAt)
        let (rows, secrets) = try await database.write { [self] transaction in
            guard try transaction.migrationNames() == heading.migrations else { throw Self.foreign(name) }
            try transaction.liftTimeLimits()
            return try transaction.checkingReferencesLast {
                try loadTables(of: name, skippingIDs: leap, in: transaction)
            }
        }
        try await database.migrate(migrations)
        let summary = StoreSummary(name: name, takenAt: heading.takenAt, version: heading.migrations.count, rows: rows)
        return (summary, secrets)
    }

    private func loadTables(
        of store: String, skippingIDs: Int64, in transaction: Transaction
    ) throws -> (rows: Int, secrets: [String: [UInt8]]) {
        var waiting = try Table.all(in: transaction)
        // Migrations put rows of their own in some.
        for table in waiting { try transaction.execute("DELETE FROM \(table.sql)") }
        var (rows, frame) = (0, try next())
        while frame.kind == .table {
            let heading = try decode(Archive.TableHeading.self, .table, from: frame)
            guard let index = waiting.firstIndex(where: { $0.name == heading.name }),
                waiting[index].columns.map(\.name) == heading.columns
            else { throw Self.foreign(store, table: heading.name) }
            let table = waiting.remove(at: index)
            do {
                rows += try fill(table, in: transaction)
            } catch let problem as DatabaseError {
                throw Failure("the table \(table.name) of \(store): \(problem)")
            }
            if let last = heading.lastID {
                try table.setLastID(min(last, .max - skippingIDs) + skippingIDs, in: transaction)
            }
            frame = try next()
        }
        if let missing = waiting.first { throw Self.foreign(store, table: missing.name) }
        return (rows, try secrets(in: frame))
    }

    /// It reads the table back, so what is checked is what the database kept.
    private func fill(_ table: Table, in transaction: Transaction) throws -> Int {
        var frame = try next()
        while frame.kind == .rows {
            var (rest, rows): (ArraySlice<UInt8>, [[SQLValue]]) = (frame.payload[...], [])
            while !rest.isEmpty {
                guard let row = RowCoding.decode(count: table.columns.count, from: &rest) else { throw damage }
                rows.append(row)
                guard rest.isEmpty || rows.count == 1000 else { continue }
                try table.insert(rows, in: transaction)
                rows = []
            }
            frame = try next()
        }
        let expected = try decode(Tally.self, .tally, from: frame)
        if transaction.dialect == .postgres, expected.rows > 0 { try transaction.execute("ANALYZE \(table.sql)") }
        guard try table.scan(in: transaction) == expected else {
            throw DatabaseError("its rows read back otherwise than they were written")
        }
        return expected.rows
    }

    private func secrets(in frame: Frame) throws -> [String: [UInt8]] {
        let texts = try decode([String: String].self, .secrets, from: frame)
        let secrets = texts.compactMapValues { [UInt8](base64: $0) }
        let arePlain = texts.keys.joined().allSatisfy {
            $0.isASCII && ($0.isLetter || $0.isNumber || "-.".contains($0))
        }
        guard arePlain, secrets.count == texts.count else { throw damage }
        return secrets
    }

    private static func foreign(_ store: String, table: String? = nil) -> Failure {
        let place = table.map { " in the table \($0.quoted)" } ?? ""
        return Failure("the schema of \(store) differs from this program's\(place); it was changed by other means")
    }
}

extension Transaction {
    /// A row may refer to a later one of its own table. PostgreSQL also checks a whole table faster than row by row.
    fileprivate func checkingReferencesLast<Value>(_ body: () throws -> Value) throws -> Value {
        guard dialect == .postgres else {
            try execute("PRAGMA defer_foreign_keys = ON")
            return try body()
        }
        try execute(
            """
            DO $$ DECLARE reference record; script text := ''; BEGIN
                FOR reference IN
                    SELECT conrelid::regclass AS source, conname, pg_get_constraintdef(pg_constraint.oid) AS rule
                    FROM pg_constraint JOIN pg_namespace ON pg_namespace.oid = connamespace
                    WHERE contype = 'f' AND nspname = current_schema() ORDER BY pg_constraint.oid
                LOOP
                    script := script || format(
                        'ALTER TABLE %s ADD CONSTRAINT %I %s;', reference.source, reference.conname, reference.rule);
                    EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I', reference.source, reference.conname);
                END LOOP;
                PERFORM set_config('cerca.foreign_keys', script, true);
            END $$
            """)
        let value = try body()
        try execute("DO $$ BEGIN EXECUTE current_setting('cerca.foreign_keys'); END $$")
        return value
    }
}
