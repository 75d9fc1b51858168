import CercaBase
import CercaExposureAPI
import CercaServiceHost
import CercaStorage
import GAEN

extension Exports {
    /// Makes the files of the period that has ended, if any key is ready. After an outage, one period spans it all.
    func exportIfDue() async throws {
        let end = context.clock.now.roundedDown(to: settings.exportPeriod)
        let lookUp: SQL = "SELECT start_time FROM export_window"
        if try await context.database.read({ try $0.value(lookUp, as: Instant?.self) }).map({ $0 < end }) ?? true {
            let files = try await context.database.write { transaction in
                try context.requireSoundClock(in: transaction)
                let stored = try transaction.value(#"\#(lookUp) \#(postgres: "FOR UPDATE")"#, as: Instant?.self)
                let start = stored ?? end - settings.exportPeriod
                guard start < end else { return 0 }
                try transaction.execute("UPDATE export_window SET start_time = \(end)")
                return try writeFiles(from: start, to: end, in: transaction)
            }
            if files > 0 { context.logger.log(.info, "exported keys", ["through": "\(end)", "files": "\(files)"]) }
        }
        nextDue.set(Double((end + settings.exportPeriod).seconds))
    }

    private func writeFiles(from start: Instant, to end: Instant, in transaction: Transaction) throws -> Int {
        let ready = try takeReadyKeys(at: end, in: transaction)
        let new = padded(ready.filter { !$0.isRevision }.map(\.key))
        // Sorted before they are split, or a part would hold the real keys and the rest the padding.
        let sorted = new.sorted { $0.key.bytes.lexicographicallyPrecedes($1.key.bytes) }
        let entries: [Change] = sorted.map { ($0, false) } + ready.filter(\.isRevision)
        try remember(entries, in: transaction)
        let offsets = Array(stride(from: 0, to: entries.count, by: settings.keysPerFile))
        let signer = try keys.ring(in: transaction).current
        for (part, offset) in zip(1..., offsets) {
            let share = entries[offset...].prefix(settings.keysPerFile)
            // Android takes two files with the same start and end for one.
            let export = Export(
                start: start, end: end + .seconds(offsets.count > 1 ? part : 0), region: settings.region,
                keys: share.filter { !$0.isRevision }.map(\.key), revisedKeys: share.filter(\.isRevision).map(\.key))
            try transaction.execute(
                """
                INSERT INTO export_files (path, window_end, key_count, body) VALUES (
                    \(ExportName(start: start, end: end, part: part).path), \(end), \(export.keys.count),
                    \(try export.zip(signedBy: [signer])))
                """)
        }
        return offsets.count
    }

    /// Every row about an exported key is written anew here, sorted, so that neither its place nor its transaction id
    /// says when it arrived or which keys came with it. Padding is among them, or uploading a key would test it.
    func remember(_ entries: [Change], onConflict: SQL = "", in transaction: Transaction) throws {
        let sorted = entries.map { (digest: hash.digest($0.key.key.bytes), entry: $0) }
            .sorted { $0.digest.lexicographicallyPrecedes($1.digest) }
        for offset in stride(from: 0, to: sorted.count, by: 1000) {
            let rows: [SQL] = sorted[offset...].prefix(1000).map { digest, entry in
                let forgetDay = Self.forgetDay(of: entry.key.key)
                return "(\(digest), \(entry.isRevision), \(entry.key.reportType?.rawValue), \(forgetDay))"
            }
            try transaction.execute("INSERT INTO exported_keys VALUES \(list: rows) \(onConflict)")
        }
    }

    func takeReadyKeys(at end: Instant, in transaction: Transaction) throws -> [Change] {
        // A revision from a replica with a slow clock must not overtake its key. With NOT IN, PostgreSQL would compare
        // every pair of rows once the embargoed keys outgrew its work_mem.
        let ready: SQL = """
            FROM waiting_export_keys WHERE not_before <= \(end) AND (NOT is_revision OR NOT EXISTS (
                SELECT 1 FROM waiting_export_keys AS original WHERE original.digest = waiting_export_keys.digest
                    AND NOT original.is_revision AND original.not_before > \(end)))
            """
        let rows = try transaction.rows("SELECT * \(ready) ORDER BY key")
        try transaction.execute("DELETE \(ready)")
        return try rows.compactMap { row in
            let start = IntervalNumber(try row.get("start"))
            guard
                let key = try TemporaryKey(
                    bytes: row.get("key", as: [UInt8].self), start: start, period: row.get("period"))
            else { return nil }
            let entry = try DiagnosisKey(
                key: key, transmissionRisk: row.get("risk"), reportType: ReportType(rawValue: row.get("report_type")),
                daysSinceOnset: row.get("days_since_onset"))
            return (entry, try row.get("is_revision"))
        }
    }

    /// Hides a few keys among random ones. They are added in whole passes, so every real key has as many look-alikes.
    private func padded(_ real: [DiagnosisKey]) -> [DiagnosisKey] {
        guard !real.isEmpty, real.count < settings.minimumKeys else { return real }
        let target = settings.minimumKeys + context.random.integer(in: 0...settings.minimumKeys / 10)
        var all = real
        while all.count < target {
            all += real.map { model in
                var fake = model
                let bytes = context.random.bytes(TemporaryKey.length)
                fake.key = TemporaryKey(bytes: bytes, start: model.key.start, period: model.key.period) ?? model.key
                return fake
            }
        }
        return all
    }
}
