import CercaBase

/// How far back from the chosen day cases are counted.
package enum Period: String, CaseIterable, Codable, Sendable {
    case all
    case week = "7"
    case fortnight = "14"

    var days: Int? { Int(rawValue) }
}

/// What one place shows for a kind, a period and a day. Nil is no data.
package struct Figure: Encodable, Equatable, Sendable {
    package var count: Int?
    /// Per 100,000 people, to two decimals.
    package var rate: Double?
    /// The part of `count` that is in none of the place's smaller areas.
    package var unassigned: Int?
}

extension Atlas.Layer {
    /// After a release's or an area's last day its total still stands, but nothing is known about the days since.
    package func figure(of place: Atlas.Place, _ kind: CaseKind, _ period: Period, on day: UTCDay) -> Figure {
        guard let counts = place.counts[kind], let covered = days[kind], day >= covered.lowerBound,
            period == .all || (day <= covered.upperBound && counts.isKnown(on: day))
        else { return Figure() }
        let count = counts.sum(through: day, last: period.days)
        let rate = place.population.flatMap { $0 > 0 ? (Double(count) / Double($0) * 1e7).rounded() / 100 : nil }
        return Figure(
            count: count, rate: rate, unassigned: place.unassigned[kind]?.sum(through: day, last: period.days))
    }

    /// New cases on each day of the release.
    package func series(of place: Atlas.Place, _ kind: CaseKind) -> [Int]? {
        guard let counts = place.counts[kind] else { return nil }
        return days[kind]?.map { counts[$0] }
    }
}
