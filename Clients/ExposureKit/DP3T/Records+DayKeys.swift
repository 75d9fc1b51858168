import CercaStorage

extension Records {
    private static let keysKept = 21
    /// It rises with each renewal, after which no earlier key is used again, whatever the clock says.
    private static let generation: SQL = "(SELECT coalesce(max(generation), 0) FROM day_keys)"

    /// Today's schedule, made if need be by hashing through the days since the last one.
    ///
    /// A clock that was wrong can leave keys in the future and none for today. They are left alone, and a second
    /// chain begins; a report then sends both.
    func schedule(for today: UTCDay, random: RandomSource) throws -> BroadcastSchedule {
        let selection: SQL = "WHERE generation = \(Self.generation) AND day <= \(today) ORDER BY day DESC LIMIT 1"
        guard var latest = try schedules(selection).first else {
            return try add(DayKey(day: today, random: random), to: Self.generation, random: random)
        }
        while latest.key.day < today {
            let key = latest.key.next.advanced(to: Self.oldestKey(on: today))
            latest = try add(key, to: Self.generation, random: random)
        }
        return latest
    }

    /// From now on the device sends identifiers that no earlier key yields.
    func startChain(on today: UTCDay, random: RandomSource) throws -> BroadcastSchedule {
        try add(DayKey(day: today, random: random), to: "\(Self.generation) + 1", random: random)
    }

    /// The keys that yield today's, oldest first. It is empty on a device that has no keys.
    func presentChain(upTo today: UTCDay, random: RandomSource) throws -> [DayKey] {
        guard try count("day_keys") > 0 else { return [] }
        _ = try schedule(for: today, random: random)
        let keys = try schedules("WHERE generation = \(Self.generation) AND day <= \(today) ORDER BY day").map(\.key)
        return keys.filter { $0.advanced(to: today) == keys.last }
    }

    /// Oldest first.
    func dayKeys() throws -> [DayKey] {
        try schedules("ORDER BY day, generation").map(\.key)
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

    private func add(_ key: DayKey, to generation: SQL, random: RandomSource) throws -> BroadcastSchedule {
        let schedule = BroadcastSchedule(key: key, random: random)
        let sealed = sealing.seal(key.bytes + schedule.order, context: "key \(key.day)")
        try transaction.execute(
            "INSERT INTO day_keys (generation, day, sealed) VALUES (\(generation), \(key.day), \(sealed))")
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
