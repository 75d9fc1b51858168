import CercaStorage

extension Records {
    /// In order of publication.
    func matches() throws -> [KeyMatch] {
        try transaction.rows("SELECT sealed FROM key_matches ORDER BY id").map { row in
            try open(row, context: "match") { try JSON.decode(KeyMatch.self, from: $0) }
        }
    }

    /// Stores the matches, and brings the warnings up to date with all that have been stored. Gives what changed.
    func assess(adding new: [KeyMatch], under risk: RiskConfiguration, at now: Instant) throws -> [DeviceEvent] {
        let stored = try matches()
        var all = stored
        for match in new where !all.contains(where: { $0.key == match.key && $0.isRevised == match.isRevised }) {
            let sealed = sealing.seal(try JSON.encode(match), context: "match")
            try transaction.execute(
                "INSERT INTO key_matches (day, sealed) VALUES (\(match.key.key.start.day), \(sealed))")
            all.append(match)
        }
        let days = risk.exposureDays(for: all, today: now.day)
        // Against the last assessment and not the warnings shown, or one that has expired would be raised again.
        let (before, scoring) = (try state().assessedDays, SHA256.hash(risk.json).hex)
        let isRescored = try state().assessedUnder != scoring
        try update { ($0.assessedDays, $0.assessedUnder) = (days, scoring) }
        // A day that has only grown old is left to retention.
        let standing = isRescored ? before : risk.exposureDays(for: stored, today: now.day)
        let dropped = standing.filter { !days.contains($0) && $0 >= now.day.advanced(by: -Self.gaenDays) }
        let withdrawn = try dropped.filter {
            try transaction.execute("DELETE FROM exposure_days WHERE exposed_date = \($0)") == 1
        }
        let added = try addExposureDays(days.filter { !before.contains($0) }, at: now)
        return added.map(DeviceEvent.exposed) + withdrawn.map(DeviceEvent.exposureWithdrawn)
    }
}
