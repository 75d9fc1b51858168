extension KeyMatch {
    /// One match for each key, in order of first appearance, from matches in order of publication.
    ///
    /// A key's type changes at most once, and only as `ReportType.canBeRevised(to:)` allows. A key that returns with
    /// another start or period is skipped. Revoked keys vanish, so store the input rather than the result: otherwise
    /// an overlapping file could bring one back.
    public static func consolidated(_ matches: [KeyMatch]) -> [KeyMatch] {
        var places: [[UInt8]: Int] = [:]
        var distinct: [KeyMatch] = []
        for match in matches {
            if let place = places[match.key.key.bytes] {
                distinct[place] = distinct[place].updated(by: match)
            } else {
                places[match.key.key.bytes] = distinct.count
                distinct.append(match)
            }
        }
        return distinct.filter { $0.key.reportType != .revoked }
    }

    /// Consolidated and in a fixed order, so that not even a sum's rounding depends on the order of the input.
    static func scorable(_ matches: [KeyMatch]) -> [KeyMatch] {
        consolidated(matches).sorted { $0.key.key.bytes.lexicographicallyPrecedes($1.key.key.bytes) }
    }

    private func updated(by later: KeyMatch) -> KeyMatch {
        guard later.key.key == key.key else { return self }
        // A later check can see hearings made since, and can miss those that have expired.
        let known = Set(sightings)
        let all = sightings + later.sightings.filter { !known.contains($0) }
        guard !isRevised, let old = key.reportType, let new = later.key.reportType, old.canBeRevised(to: new) else {
            return KeyMatch(key: key, isRevised: isRevised, sightings: all)
        }
        return KeyMatch(key: later.key, isRevised: true, sightings: all)
    }
}
