import CercaStorage

extension Records {
    private static let keysKept = 21

    /// Today's schedule, made if need be by hashing through the days since the last one.
    ///
    /// A clock that was wrong can leave keys in the future and none for today. They are left alone, and a second
    /// chain begins; a report then sends both.
    func schedule(for today: UTCDay, random: RandomSource) throws -> BroadcastSchedule {
        let latest = try schedules("WHERE day <= \(today) ORDER BY day DESC LIMIT 1").first
        if let latest, latest.key.day == today { return latest }
        var key = latest?.key.next.advanced(to: Self.oldestKey(on: today)) ?? DayKey(day: today, random: random)
        while true {
            let schedule = BroadcastSchedule(key: key, random: random)
            let sealed = sealing.seal(key.bytes + schedule.order, context: "key \(key.day)")
            try transaction.execute("INSERT INTO day_keys (day, sealed) VALUES (\(key.day), \(sealed))")
            if key.day == today { return schedule }
            key = key.next
        }
    }

    /// Oldest first.
    func dayKeys() throws -> [DayKey] {
        try schedules("ORDER BY day").map(\.key)
    }

    /// The fewest keys that yield every identifier sent from the onset day on. That is one, unless the chain broke.
    func dayKeysToReport(onset: UTCDay, today: UTCDay, random: RandomSource) throws -> [DayKey] {
        guard try count("day_keys") > 0 else { return [] }
        _ = try schedule(for: today, random: random)
        let days = onset.clamped(to: Self.oldestKey(on: today)...today)...today
        let keys = try dayKeys().filter { days.contains($0.day) }
        return keys.filter { key in !keys.contains { $0.next == key } }
    }

    func removeExpiredDayKeys(on today: UTCDay) throws {
        try transaction.execute("DELETE FROM day_keys WHERE day < \(Self.oldestKey(on: today))")
    }

    static func oldestKey(on today: UTCDay) -> UTCDay { today.advanced(by: 1 - keysKept) }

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
