import CercaBase
import CercaServiceHost
import CercaStorage
import GAEN

extension Recovery {
    /// Takes back the export files that were made after the backup, and closes the periods that can have had one.
    func recover(_ exports: Exports) async throws -> [Restoration.Note] {
        let database = context.database
        let start = try await database.read { try $0.value("SELECT start_time FROM export_window", as: Instant?.self) }
        let later = allFiles.filter { file in file.isExport && start.map { file.time > $0 } ?? true }
        var end = restoration.stoppedAt.roundedDown(to: exports.settings.exportPeriod)
        var refused: [PublishedFile] = []
        for file in later.sorted(by: { $0.path < $1.path }) {
            guard let (body, contents) = try await first(of: [file], { verified($0[0], as: file) }) else {
                refused.append(file)
                continue
            }
            try await database.write { try Self.insert(body, contents, as: file, into: exports, in: $0) }
            end = max(end, file.time)
        }
        let withheld = try await database.write { [end] transaction in
            guard start.map({ $0 < end }) ?? true else { return 0 }
            try transaction.execute("UPDATE export_window SET start_time = \(end)")
            // What was ready by then and is in no file that was found may be in one that was not.
            let ready = try exports.takeReadyKeys(at: end, in: transaction)
            try exports.remember(ready, onConflict: "ON CONFLICT DO NOTHING", in: transaction)
            return ready.count
        }
        let recovered = later.count - refused.count
        return [
            .init("recoveredExports", recovered, "recovered \(recovered.counting("export file"))"),
            Self.note("refusedExports", refused: refused),
            .init(
                "withheldExportKeys", withheld,
                "withheld \(withheld.counting("key")) that a lost export file may have held; "
                    + "--published-folder or --stopped-at can save them"),
        ]
    }

    private func verified(_ body: [UInt8], as file: PublishedFile) -> ([UInt8], ExportContents)? {
        guard case .export(let name, let start, let end) = file,
            let contents = try? ExportFile(bytes: body).read(trusting: .keys(ring.list.keys + ring.list.revoked))
        else { return nil }
        // The signature does not cover the name. The parts of one period end as many seconds after it as their number.
        let part = Int(name.path.dropLast(".zip".count).suffix(5)) ?? 0
        let ends = [end + .seconds(part)] + (part == 1 ? [end] : [])
        return contents.summary.start == start && ends.contains { $0 == contents.summary.end } ? (body, contents) : nil
    }

    private static func insert(
        _ body: [UInt8], _ contents: ExportContents, as file: PublishedFile, into exports: Exports,
        in transaction: Transaction
    ) throws {
        try transaction.execute(
            """
            INSERT INTO export_files (path, window_end, key_count, body)
            VALUES (\(file.path), \(file.time), \(contents.keys.count), \(body))
            """)
        let entries: [Exports.Change] = contents.keys.map { ($0, false) } + contents.revisedKeys.map { ($0, true) }
        try exports.remember(entries, onConflict: "ON CONFLICT DO NOTHING", in: transaction)
        try transaction.execute(
            """
            DELETE FROM waiting_export_keys WHERE EXISTS (
                SELECT 1 FROM exported_keys AS exported
                WHERE exported.digest = waiting_export_keys.digest
                    AND exported.is_revision = waiting_export_keys.is_revision)
            """)
    }
}
