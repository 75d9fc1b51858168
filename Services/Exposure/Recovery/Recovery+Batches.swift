import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaServiceHost
import CercaStorage
import DP3T

extension Recovery {
    private typealias Found = (batch: Batch, sealed: Batches.Sealed)

    /// Settles every batch that the lost system can have sealed after the backup: it is recovered, or declared lost.
    func recover(_ batches: Batches) async throws -> [Restoration.Note] {
        let (database, files) = (context.database, allFiles)
        let open = try await database.read { try Batches.open(in: $0) }
        if let open, restoration.stoppedAt < open - ReleaseTime.period - .minutes(5) {
            throw Failure(
                "the backup has the batch of \(open - ReleaseTime.period), so the service ran after "
                    + "\(restoration.stoppedAt); check --stopped-at and this machine's clock")
        }
        let oldest = batches.served(at: context.clock.now).lowerBound
        let first = open.map { max(ReleaseTime(atOrBefore: $0), oldest) } ?? oldest
        let held = Set(
            files.filter { !$0.isExport && $0.time >= first.instant }.map { ReleaseTime(atOrBefore: $0.time) })
        var (recovered, refused): (Set<ReleaseTime>, [PublishedFile]) = ([], [])
        for release in held.sorted() where files.contains(.batch(release, .protobuf)) {
            guard let found = try await batch(release, signer: batches.signer) else {
                refused.append(.batch(release, .protobuf))
                continue
            }
            try await database.write { try Self.insert(found, hash: batches.hash, in: $0) }
            recovered.insert(release)
        }
        let notices = try await lossNotices(among: held)
        // What was found shows that the system ran until then, whatever the operator believes.
        let found = recovered.union(notices.keys).map(\.instant)
        let stop = ReleaseTime(atOrBefore: found.reduce(restoration.stoppedAt, max))
        let missing = sequence(first: first, next: \.next).prefix { $0 <= stop }.filter { !recovered.contains($0) }
        // A store that had never been served had no key for the periods before its backup.
        let lost = missing.filter { open != nil || $0.instant > restoration.takenAt }
        if open == nil, recovered.isEmpty, lost.isEmpty {
            return Self.notes(0, lost: [], withheld: 0, refused: refused)
        }
        let withheld = try await database.write { transaction in
            for release in lost {
                let notice = try notices[release] ?? LostBatchNotice.text(for: release, signedWith: ring.dp3t.key)
                try transaction.execute("INSERT INTO lost_batches VALUES (\(release.instant), \(notice))")
            }
            for release in missing where !lost.contains(release) {
                try batches.insert(Batch(releaseTime: release, keys: []), signedWith: ring.dp3t.key, in: transaction)
            }
            guard open ?? stop.instant <= stop.instant else { return 0 }
            try transaction.execute("DELETE FROM open_batch")
            try transaction.execute("INSERT INTO open_batch VALUES (1, \(stop.next.instant))")
            let isAnyUnseen = !lost.isEmpty || open ?? first.instant < first.instant
            return isAnyUnseen ? try Self.withholdPendingKeys(as: stop, in: transaction) : 0
        }
        return Self.notes(recovered.count, lost: lost, withheld: withheld, refused: refused)
    }

    /// A revoked key's batches are served until they expire, and devices pass over them.
    private var batchKeys: [VerifyingKey] { (ring.list.dp3tKeys + ring.list.revoked).map(\.key) }

    private func batch(_ release: ReleaseTime, signer: Signer) async throws -> Found? {
        func covers(_ header: [UInt8], _ body: [UInt8]) -> Bool {
            let signature = try? ResponseSignature(header: header.text, keys: batchKeys, at: release.instant)
            return (try? signature?.check(covers: body, batch: release)) != nil
        }
        let found: (batch: Batch, body: [UInt8], signature: String)? = try await first(
            of: [.batch(release, .protobuf), .signature(release, .protobuf)]
        ) { contents in
            guard covers(contents[1], contents[0]), let batch = try? Batch(protobuf: contents[0]) else { return nil }
            return batch.releaseTime == release ? (batch, contents[0], contents[1].text) : nil
        }
        guard let (batch, body, signature) = found else { return nil }
        let json = batch.json
        // The JSON follows from the batch, so a copy without it costs only a new signature of the same bytes.
        let jsonSignature =
            try await first(of: [.signature(release, .json)]) { covers($0[0], json) ? $0[0].text : nil }
            ?? signer.signature(of: json, for: release, with: ring.dp3t.key)
        return (batch, Batches.Sealed(body: body, signature: signature, jsonSignature: jsonSignature))
    }

    /// Those that an earlier restore published. Devices have stepped over these batches, so they stay lost.
    private func lossNotices(among releases: Set<ReleaseTime>) async throws -> [ReleaseTime: String] {
        var notices: [ReleaseTime: String] = [:]
        for release in releases {
            notices[release] = try await first(of: [.lossNotice(release)]) {
                LostBatchNotice.isValid($0[0].text, for: release, keys: batchKeys) ? $0[0].text : nil
            }
        }
        return notices
    }

    /// Sorted, as sealing does it.
    private static func insert(_ found: Found, hash: KeyedHash, in transaction: Transaction) throws {
        let (release, sealed) = (found.batch.releaseTime.instant, found.sealed)
        try transaction.execute(
            """
            INSERT INTO batches (release_time, key_count, signature, json_signature, body)
            VALUES (\(release), \(found.batch.keys.count), \(sealed.signature), \(sealed.jsonSignature), \(sealed.body))
            """)
        let digests = found.batch.keys.map { hash.digest($0.bytes) }.sorted { $0.lexicographicallyPrecedes($1) }
        for part in digests.batches(of: 1000) {
            let rows: [SQL] = part.map { "(\($0), \(release))" }
            try transaction.execute("INSERT INTO published_keys VALUES \(list: rows) ON CONFLICT DO NOTHING")
            try transaction.execute("DELETE FROM pending_keys WHERE digest IN (\(list: part.map { "\($0)" }))")
        }
    }

    /// They were waiting for a batch that is lost, so they may be public already, and count as published.
    private static func withholdPendingKeys(as release: ReleaseTime, in transaction: Transaction) throws -> Int {
        try transaction.execute(
            "INSERT INTO published_keys SELECT digest, \(release.instant) FROM pending_keys ORDER BY digest")
        return try transaction.execute("DELETE FROM pending_keys")
    }

    private static func notes(
        _ recovered: Int, lost: [ReleaseTime], withheld: Int, refused: [PublishedFile]
    ) -> [Restoration.Note] {
        let span = [lost.first, lost.last].compactMap { $0?.instant.description }.joined(separator: " to ")
        return [
            .init("recoveredBatches", recovered, "recovered \(recovered.counting("batch", plural: "batches"))"),
            note("refusedBatches", refused: refused),
            .init(
                "lostBatches", lost.count,
                "\(lost.count.counting("batch", plural: "batches")) from \(span) may have been published, and will "
                    + "answer 410, which stops older apps; --published-folder or --stopped-at can save them"),
            .init("withheldKeys", withheld, "withheld \(withheld.counting("key")) that a lost batch may have held"),
        ]
    }
}
