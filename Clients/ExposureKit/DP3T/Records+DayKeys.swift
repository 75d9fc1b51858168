import CercaStorage

extension Records {
    private static let keysKept = 21
    private static let presentChain: SQL = "(SELECT coalesce(max(chain), 0) FROM day_keys)"

    /// Today's schedule, made if need be by hashing through the days since the last one.
    ///
    /// A clock that was wrong can leave keys in the future and none for today. They are left alone, and a second
    /// chain begins; a report then sends both.
    func schedule(for today: UTCDay, random: RandomSource) throws -> BroadcastSchedule {
        let selection: SQL = "WHERE chain = \(Self.presentChain) AND day <= \(today) ORDER BY day DESC LIMIT 1"
        guard var latest = try schedules(selection).first else { return try startChain(on: today, random: random) }
        while latest.key.day < today {
            let key = latest.key.next.advanced(to: Self.oldestKey(on: today))
            latest = try add(key, to: Self.presentChain, random: random)
        }
        return latest
    }

    /// From now on the device sends identifiers that no earlier key yields.
    func startChain(on today: UTCDay, random: RandomSource) throws -> BroadcastSchedule {
        try add(DayKey(day: today, random: random), to: "\(Self.presentChain) + 1", random: random)
    }

    /// Oldest first. It is empty on a device that has no keys.
    func presentChain(upTo today: UTCDay, random: RandomSource) throws -> [DayKey] {
        guard try count("day_keys") > 0 else { return [] }
        _ = try schedule(for: today, random: random)
        return try schedules("WHERE chain = \(Self.presentChain) AND day <= \(today) ORDER BY day").map(\.key)
    }

    /// Oldest first.
    func dayKeys() throws -> [DayKey] {
        try schedules("ORDER BY day, chain").map(\.key)
    }

    /// The fewest keys that yield every identifier sent from the onset day on: one for each chain in use since then.
    func dayKeysToReport(onset: UTCDay, today: UTCDay, random: RandomSource) throws -> [DayKey] {
        guard try !presentChain(upTo: today, random: random).isEmpty else { return [] }
        let days = onset.clamped(to: Self.oldestKey(on: today)...today)...today
        let keys = try dayKeys().filter { days.contains($0.day) }
        return keys.filter { key in !keys.contains { $0.next == key } }.suffix(KeyUpload.keyLimit)
    }

    func removeExpiredDayKeys(on today: UTCDay) throws {
        try transaction.execute("DELETE FROM day_keys WHERE day < \(Self.oldestKey(on: today))")
    }

    static func oldestKey(on today: UTCDay) -> UTCDay { today.advanced(by: 1 - keysKept) }

    private func add(_ key: DayKey, to chain: SQL, random: RandomSource) throws -> BroadcastSchedule {
        let schedule = BroadcastSchedule(key: key, random: random)
        let sealed = sealing.seal(key.bytes + schedule.order, context: "key \(key.day)")
        try transaction.execute("INSERT INTO day_keys (chain, day, sealed) VALUES (\(chain), \(key.day), \(sealed))")
        return schedule
    }

    private func schedules(_ selection: SQL) throws -> [BroadcastSchedule] {
        try transaction.rows("SELECT day, sealed FROM day_keys \(selection)").map { row in
            let day: UTCDay = try row.get("day")
            return try open(row, context: "key \(day)") { plain in
                DayKey(day: day, bytes: plain.prefix(DayKey.length)).flatMap {
                    BroadcastSchedule(key: $0, order: Array(plain.dropFirst(DayKey.length)))
                }
            }
        }
    }
}
