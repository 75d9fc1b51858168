import CercaBase
import CercaStorage

/// The queue and the history of uploads and downloads. It is in the store, so any replica can take the next step.
package struct TransferLog: Sendable {
    static let uploadOrigin = "upload"
    /// One that has run this long belonged to a process that died.
    static let longestRun = Duration.hours(2)
    static let retention = Duration.days(90)

    static let migration = Migration(
        "map transfers",
        [
            """
            CREATE TABLE map_transfers (
                id TEXT PRIMARY KEY, position BIGINT NOT NULL, origin TEXT NOT NULL, state TEXT NOT NULL,
                created_at BIGINT NOT NULL, changed_at BIGINT NOT NULL, files BYTEA NOT NULL, details TEXT NOT NULL,
                report BYTEA, failure TEXT)
            """,
            """
            CREATE TABLE map_pieces (
                transfer TEXT NOT NULL, file BIGINT NOT NULL, number BIGINT NOT NULL, bytes BYTEA NOT NULL,
                PRIMARY KEY (transfer, file, number))
            """,
        ])

    let database: Database
    let clock: any WallClock
    let random: RandomSource

    /// The newest first.
    package func recent() async throws -> [Transfer] {
        try await database.read {
            try $0.rows("SELECT * FROM map_transfers WHERE state <> 'receiving' ORDER BY position DESC LIMIT 10")
                .map(Transfer.init)
        }
    }

    func find(_ id: String, in transaction: Transaction) throws -> Transfer? {
        try transaction.rows("SELECT * FROM map_transfers WHERE id = \(id)").first.map(Transfer.init)
    }

    func add(
        _ state: Transfer.State, origin: String, files: [String], details: String, in transaction: Transaction
    ) throws -> String {
        try transaction.lock("map transfers")
        let id = random.bytes(16).hex
        try transaction.execute(
            """
            INSERT INTO map_transfers (id, position, origin, state, created_at, changed_at, files, details)
            VALUES (\(id), (SELECT COALESCE(MAX(position), 0) + 1 FROM map_transfers), \(origin), \(state.rawValue),
                \(clock.now), \(clock.now), \(JSON.encode(files)), \(details))
            """)
        return id
    }

    func move(_ id: String, to state: Transfer.State, in transaction: Transaction) throws {
        try transaction.execute(
            "UPDATE map_transfers SET state = \(state.rawValue), changed_at = \(clock.now) WHERE id = \(id)")
    }

    /// Imports a spool's files, and records how that went. When the service stops first, it throws and records nothing.
    func run(_ id: String, with importer: MapImporter, prepare: (Spool) async throws -> ImportRequest?) async throws {
        let spool = try Spool()
        let isStopping = Locked(false)
        var outcome: (report: ImportReport?, failure: String?)
        do {
            var report = ImportReport()
            if var request = try await prepare(spool) {
                request.progress = { _, _ in if isStopping.current { throw CancellationError() } }
                report = try await withTaskCancellationHandler {
                    try await importer.run(request)
                } onCancel: {
                    isStopping.withLock { $0 = true }
                }
            }
            report.notes = report.notes.map(spool.withoutFolders)
            report.problems = report.problems.map(spool.withoutFolders)
            outcome.report = report
        } catch {
            try Task.checkCancellation()
            outcome.failure = spool.withoutFolders("\(error)").printable
        }
        try await database.write { [outcome] transaction in
            try move(id, to: outcome.failure == nil ? .done : .failed, in: transaction)
            let report = try outcome.report.map { try JSON.encode($0) }
            try transaction.execute(
                "UPDATE map_transfers SET report = \(report), failure = \(outcome.failure) WHERE id = \(id)")
            try transaction.execute("DELETE FROM map_pieces WHERE transfer = \(id)")
        }
    }

    /// Pieces may hold a row per person, so none is kept for more than a day.
    func removeExpired(in transaction: Transaction) throws {
        let (now, failure) = (clock.now, "the service stopped before the import ended; try it again")
        try transaction.execute(
            """
            UPDATE map_transfers SET state = 'failed', failure = \(failure)
            WHERE (state = 'running' AND changed_at <= \(now - Self.longestRun))
                OR (state = 'waiting' AND created_at <= \(now - .days(1)))
            """)
        try transaction.execute(
            """
            DELETE FROM map_transfers
            WHERE created_at <= \(now - Self.retention) OR (state = 'receiving' AND created_at <= \(now - .days(1)))
            """)
        try transaction.execute(
            """
            DELETE FROM map_pieces
            WHERE transfer NOT IN (SELECT id FROM map_transfers WHERE state IN ('receiving', 'waiting', 'running'))
            """)
    }
}
