import CercaStorage

/// How much a flood of beacons can make a device keep.
enum SightingLimits {
    static let perQuarterHour = 4000
    static let sightings = 400_000
    static let contacts = 200_000
}

extension Records {
    /// The strongest of the sightings, as far as their quarter of an hour has room.
    func admitted(_ sightings: [Sighting], to table: String) throws -> [Sighting] {
        try Dictionary(grouping: sightings) { Epoch.start(of: $0.time) }.flatMap { quarter, heard in
            let stored: Int = try transaction.value(
                "SELECT count(*) FROM \(table: table) WHERE timestamp = \(quarter)")
            let room = max(SightingLimits.perQuarterHour - stored, 0)
            return heard.count <= room ? heard : Array(heard.sorted { $0.rssi > $1.rssi }.prefix(room))
        }
    }

    /// Brings a table that has passed its limit down to nine tenths of it, by thinning the fullest periods at random.
    /// So a flood pushes out its own rows, and never what was heard at quieter times.
    func thin(_ table: String, by period: SQL, to limit: Int, among isLoose: SQL = "TRUE") throws {
        guard try count(table) > limit else { return }
        let rows: SQL = "FROM \(table: table) WHERE \(isLoose)"
        let periods = try transaction.rows("SELECT \(period) AS period, count(*) AS size \(rows) GROUP BY 1 ORDER BY 2")
        var room = limit / 10 * 9
        for (index, row) in periods.enumerated() {
            let (start, size): (Instant, Int) = try (row.get("period"), row.get("size"))
            let kept = min(size, room / (periods.count - index))
            room -= kept
            guard kept < size else { continue }
            try transaction.execute(
                """
                DELETE FROM \(table: table)
                WHERE id IN (SELECT id \(rows) AND \(period) = \(start) ORDER BY random() LIMIT \(size - kept))
                """)
        }
    }
}
