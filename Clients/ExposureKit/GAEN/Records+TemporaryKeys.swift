import CercaStorage

extension Records {
    /// How long GAEN keeps keys, sightings and matches.
    static let gaenDays = 14

    /// The day's key that has not been released, made if need be.
    func temporaryKey(for today: UTCDay, random: RandomSource) throws -> TemporaryKey {
        if let key = try temporaryKeys("WHERE day = \(today) AND is_in_use").first?.key { return key }
        let key = TemporaryKey(day: today, random: random)
        try transaction.execute(
            "INSERT INTO temporary_keys (day, is_in_use, sealed) VALUES (\(today), TRUE, \(try sealed(key)))")
        return key
    }

    func hasTemporaryKeys(since day: UTCDay) throws -> Bool {
        try !transaction.rows("SELECT 1 FROM temporary_keys WHERE day >= \(day) LIMIT 1").isEmpty
    }

    /// The keys from that day on, as many as one upload takes. Today's is cut short and never used again.
    ///
    /// An upload has room for three keys of one day, so the third stays in use, and secret, until a final release.
    func releaseTemporaryKeys(since day: UTCDay, at now: Instant, isFinal: Bool) throws -> [TemporaryKey] {
        let hasRoom = try temporaryKeys("WHERE day = \(now.day)").count < PublishRequest.sameStartLimit
        for (id, key) in try temporaryKeys("WHERE day = \(now.day) AND is_in_use") where isFinal || hasRoom {
            let shortened = try sealed(key.ending(with: IntervalNumber(containing: now)))
            try transaction.execute(
                "UPDATE temporary_keys SET is_in_use = FALSE, sealed = \(shortened) WHERE id = \(id)")
        }
        let oldest = max(day, now.day.advanced(by: -Self.gaenDays))
        let released: SQL = "day >= \(oldest) AND (day < \(now.day) OR day = \(now.day) AND NOT is_in_use)"
        let keys = try temporaryKeys("WHERE \(released) ORDER BY id").map(\.key)
        let days = Dictionary(grouping: keys, by: \.start).sorted { $0.key < $1.key }
        return days.flatMap { $0.value.prefix(PublishRequest.sameStartLimit) }.suffix(PublishRequest.keyLimit)
    }

    func removeExpiredGAENRecords(on today: UTCDay) throws {
        let oldest = today.advanced(by: -Self.gaenDays)
        try transaction.execute("DELETE FROM temporary_keys WHERE day < \(oldest)")
        try transaction.execute("DELETE FROM advertisements WHERE timestamp < \(oldest)")
        try transaction.execute("DELETE FROM key_matches WHERE day < \(oldest)")
    }

    private func sealed(_ key: TemporaryKey) throws -> [UInt8] {
        sealing.seal(try JSON.encode(key), context: "temporary key")
    }

    private func temporaryKeys(_ selection: SQL) throws -> [(id: Int, key: TemporaryKey)] {
        try transaction.rows("SELECT id, sealed FROM temporary_keys \(selection)").map { row in
            try (row.get("id"), open(row, context: "temporary key") { try JSON.decode(TemporaryKey.self, from: $0) })
        }
    }
}
