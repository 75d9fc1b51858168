import CercaBase
import CercaCommands
import CercaCryptography
import CercaServiceHost
import CercaStorage
import DP3T

extension Batches {
    /// A batch as it was sealed. It never changes.
    struct Sealed: Sendable {
        let body: [UInt8]
        let signature: String
        let jsonSignature: String
    }

    /// Seals the batch first if it is due. Nil when retention has removed it.
    func sealed(_ release: ReleaseTime) async throws -> Sealed? {
        if try await !isStored(release) {
            try await sealIfDue()
            guard try await isStored(release) else { return nil }
        }
        return try await confirmed(release)
    }

    /// The signed notice that a restore could not recover the batch.
    func lossNotice(for release: ReleaseTime) async throws -> String? {
        try await context.database.read {
            try $0.values("SELECT notice FROM lost_batches WHERE release_time = \(release.instant)", as: String.self)
                .first
        }
    }

    func sealIfDue() async throws {
        let now = context.clock.now
        guard let open = try await context.database.read({ try Self.open(in: $0) }), open > now else {
            return try await seal(at: now)
        }
        openRelease.set(Double(open.seconds))
        if open - now > ReleaseTime.period * 2 {
            context.logger.log(.error, "the open batch is far ahead of this clock", ["release": "\(open)"])
        }
    }

    /// Seals every batch that is due. A new store begins with empty ones for the whole period that is served.
    func seal(at now: Instant) async throws {
        let oldest = served(at: now).lowerBound
        let newest = ReleaseTime(atOrBefore: now)
        let keyCount: Int? = try await context.database.write { transaction in
            try context.requireSoundClock(in: transaction)
            try transaction.execute("INSERT INTO open_batch VALUES (1, \(oldest.instant)) ON CONFLICT DO NOTHING")
            guard let due = try Self.open(in: transaction, "\(postgres: "FOR UPDATE")"), due <= now else { return nil }
            // After a long outage the overdue batch would expire before devices saw it, so its keys go in the newest.
            let home = now - due < retention / 2 ? ReleaseTime(atOrBefore: due) : newest
            let keys = try takePendingKeys(for: home, in: transaction)
            let key = try signer.keys.ring(in: transaction).dp3t.key
            var release = max(ReleaseTime(atOrBefore: due), oldest)
            while release <= newest {
                let batch = Batch(releaseTime: release, keys: release == home ? keys : [])
                try insert(batch, signedWith: key, in: transaction)
                release = release.next
            }
            try transaction.execute("UPDATE open_batch SET release_time = \(release.instant)")
            return keys.count
        }
        guard let keyCount else { return }
        openRelease.set(Double(newest.next.instant.seconds))
        keysPublished.add(Double(keyCount))
        context.logger.log(.info, "sealed batches", ["through": "\(newest.instant)", "keys": "\(keyCount)"])
    }

    func examineClock() async throws -> Finding {
        let expected = ReleaseTime(after: context.clock.now).instant
        let open = try await context.database.read { try Self.open(in: $0) } ?? expected
        if open > expected + ReleaseTime.period {
            let cause = "this clock is slow, or a replica's was fast"
            return Finding("batches", isHealthy: false, "uploads wait for \(open), not \(expected): \(cause)")
        }
        return Finding("batches", nextDue: open, context: context)
    }

    /// Every row about a published key is written anew here, sorted, so that neither its place nor its transaction id
    /// says when or with what it arrived.
    private func takePendingKeys(for release: ReleaseTime, in transaction: Transaction) throws -> [DayKey] {
        let keys = try transaction.rows("SELECT key, key_date FROM pending_keys").compactMap {
            try DayKey(day: $0.get("key_date"), bytes: $0.get("key", as: [UInt8].self))
        }
        try transaction.execute(
            """
            INSERT INTO published_keys (digest, release_time)
            SELECT digest, \(release.instant) FROM pending_keys ORDER BY digest
            """)
        try transaction.execute("DELETE FROM pending_keys")
        return keys.sorted(by: DayKey.byBytes)
    }

    func insert(_ batch: Batch, signedWith key: SigningKey, in transaction: Transaction) throws {
        let body = batch.protobuf
        let signature = try signer.signature(of: body, for: batch.releaseTime, with: key)
        let jsonSignature = try signer.signature(of: batch.json, for: batch.releaseTime, with: key)
        try transaction.execute(
            """
            INSERT INTO batches (release_time, key_count, signature, json_signature, body)
            VALUES (\(batch.releaseTime.instant), \(batch.keys.count), \(signature), \(jsonSignature), \(body))
            """)
    }

    private func isStored(_ release: ReleaseTime) async throws -> Bool {
        try await context.database.read {
            try !$0.rows("SELECT 1 FROM batches WHERE release_time = \(release.instant)").isEmpty
        }
    }

    private func confirmed(_ release: ReleaseTime) async throws -> Sealed? {
        try await context.database.readConfirmed { transaction in
            let rows = try transaction.rows(
                "SELECT body, signature, json_signature FROM batches WHERE release_time = \(release.instant)")
            return try rows.first.map {
                try Sealed(
                    body: $0.get("body"), signature: $0.get("signature"), jsonSignature: $0.get("json_signature"))
            }
        }
    }
}
