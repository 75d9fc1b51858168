import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

/// Takes files in pieces, so that no request is large or slow, and imports them when all have come.
struct Uploads: Sendable {
    /// As much as nginx lets through by default.
    static let pieceBytes = 1 << 20
    /// Beginning one more drops the oldest.
    static let unfinishedLimit = 4

    let log: TransferLog
    let importer: MapImporter

    /// `form` has the import's settings. Gives the upload's id.
    func begin(_ form: Form, files: [String]) async throws -> String {
        guard (1...MapLimits.files).contains(files.count), files.allSatisfy({ $0.utf8.count <= 1000 }) else {
            throw Mistake(UploadWords.fileCount, field: "file")
        }
        let settings = try ImportRequest.settings(in: form)
        return try await log.database.write { transaction in
            let id = try log.add(
                .receiving, origin: TransferLog.uploadOrigin, files: files, details: settings, in: transaction)
            let open: [String] = try transaction.values(
                "SELECT id FROM map_transfers WHERE state = 'receiving' ORDER BY position DESC")
            for old in open.dropFirst(Self.unfinishedLimit) {
                try transaction.execute("DELETE FROM map_transfers WHERE id = \(old)")
                try transaction.execute("DELETE FROM map_pieces WHERE transfer = \(old)")
            }
            return id
        }
    }

    /// Sending a piece again replaces it.
    func add(_ bytes: [UInt8], to id: String, file: Int, number: Int) async throws {
        try await log.database.write { transaction in
            guard try open(id, in: transaction).files.indices.contains(file), number >= 0 else {
                throw Mistake.notFound
            }
            try transaction.execute(
                """
                INSERT INTO map_pieces (transfer, file, number, bytes) VALUES (\(id), \(file), \(number), \(bytes))
                ON CONFLICT (transfer, file, number) DO UPDATE SET bytes = excluded.bytes
                """)
            let count: Int = try transaction.value("SELECT COUNT(*) FROM map_pieces WHERE transfer = \(id)")
            guard count <= MapLimits.transfer / Self.pieceBytes + MapLimits.files else {
                throw Mistake(UploadWords.tooLarge, status: .contentTooLarge)
            }
        }
    }

    /// Queues the import if exactly `size` bytes have come. `record` joins the same transaction.
    func finish(_ id: String, size: Int, record: @escaping @Sendable (Transfer, Transaction) throws -> Void)
        async throws
    {
        try await log.database.write { transaction in
            let upload = try open(id, in: transaction)
            let received: Int = try transaction.value(
                "SELECT CAST(COALESCE(SUM(length(bytes)), 0) AS BIGINT) FROM map_pieces WHERE transfer = \(id)")
            guard received == size else { throw Mistake(UploadWords.incomplete) }
            try log.move(id, to: .waiting, in: transaction)
            try record(upload, transaction)
        }
    }

    /// Imports every upload that waits, the oldest first.
    func importWaiting() async throws {
        while let upload = try await claimNext() {
            do {
                try await log.run(upload.id, with: importer) { spool in
                    try ImportRequest(Form(encoded: upload.details.utf8), paths: await assemble(upload, in: spool))
                }
            } catch is CancellationError {
                try await log.database.write { try log.move(upload.id, to: .waiting, in: $0) }
                return
            }
        }
    }

    private func open(_ id: String, in transaction: Transaction) throws -> Transfer {
        try transaction.lock("map upload " + id)
        guard let upload = try log.find(id, in: transaction), upload.state == .receiving else { throw Mistake.notFound }
        return upload
    }

    private func claimNext() async throws -> Transfer? {
        let next: SQL = "SELECT * FROM map_transfers WHERE state = 'waiting' ORDER BY position LIMIT 1"
        // Nearly always there is none, and a read takes no lock.
        guard try await log.database.read({ try !$0.rows(next).isEmpty }) else { return nil }
        return try await log.database.write { transaction in
            try transaction.lock("map transfers")
            guard let upload = try transaction.rows(next).first.map(Transfer.init) else { return nil }
            try log.move(upload.id, to: .running, in: transaction)
            return upload
        }
    }

    private func assemble(_ upload: Transfer, in spool: Spool) async throws -> [String] {
        var paths: [String] = []
        for (file, name) in upload.files.enumerated() {
            let path = try spool.create(name, number: file)
            let pieces: SQL = "FROM map_pieces WHERE transfer = \(upload.id) AND file = \(file)"
            let numbers: [Int] = try await log.database.read {
                try $0.values("SELECT number \(pieces) ORDER BY number")
            }
            for number in numbers {
                try Task.checkCancellation()
                try await log.database.read {
                    try spool.append($0.value("SELECT bytes \(pieces) AND number = \(number)"), to: path)
                }
            }
            paths.append(path)
        }
        return paths
    }
}
