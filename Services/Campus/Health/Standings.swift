import CercaBase
import CercaCampusAPI
import CercaStorage

/// Who must stay home. Nothing here is stored: it follows from cases, quarantines and overrides, for any day.
package struct Standings: Sendable {
    /// Days at home, for one cause.
    struct Spell {
        enum Cause: Equatable {
            case illness(Int)
            case contact(Int)
            case order
        }

        let person: Person.ID
        let cause: Cause
        let restriction: Restriction
        let first: UTCDay
        var last: UTCDay
    }

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    package func standing(of person: Person.ID, on day: UTCDay, in transaction: Transaction) throws -> Standing {
        Self.standing(try spells(where: "person_id = \(person)", on: day, in: transaction), on: day)
    }

    /// Everyone who must stay home that day.
    package func atHome(on day: UTCDay, in transaction: Transaction) throws -> [Person.ID: Standing] {
        Dictionary(grouping: try spells(where: "TRUE", on: day, in: transaction), by: \.person)
            .mapValues { Self.standing($0, on: day) }.filter { $0.value != .free }
    }

    /// The strictest restriction of the day, until the first day that no spell covers.
    private static func standing(_ spells: [Spell], on day: UTCDay) -> Standing {
        let running = spells.filter { $0.first <= day && day <= $0.last }
        guard !running.isEmpty else { return .free }
        var last = day
        for spell in spells.sorted(by: { $0.first < $1.first }) where spell.first <= last.next {
            last = max(last, spell.last)
        }
        let isIsolated = running.contains { $0.restriction == .isolation }
        return Standing(restriction: isIsolated ? .isolation : .quarantine, lastDay: last)
    }

    /// As the overrides in force that day leave them. Some may be over.
    func spells(where whose: SQL, on day: UTCDay, in transaction: Transaction) throws -> [Spell] {
        let derived = try derivedSpells(where: whose, from: day, in: transaction)
        var spells = Dictionary(grouping: derived, by: \.person)
        let inForce: SQL = "\(whose) AND first_day <= \(day) AND (ended_on IS NULL OR ended_on > \(day))"
        let cuts = try transaction.rows(
            """
            SELECT person_id, restriction, first_day, overrides.last_day, case_id, contact_id, cuts.last_day AS was_last
            FROM overrides JOIN override_cuts AS cuts ON override_id = overrides.id WHERE \(inForce)
            """)
        for cut in cuts {
            let person: Person.ID = try cut.get("person_id")
            spells[person] = try spells[person]?.map { try Self.applying(cut, to: $0) }
        }
        let orders = try transaction.rows("SELECT * FROM overrides WHERE is_order AND \(inForce)").map {
            try Spell(
                person: $0.get("person_id"), cause: .order, restriction: $0.term("restriction"),
                first: $0.get("first_day"), last: $0.get("last_day"))
        }
        return spells.values.flatMap { $0 } + orders
    }

    /// What cases and quarantines ask before any override: those that last until `day`, and those that one names.
    func derivedSpells(where whose: SQL, from day: UTCDay, in transaction: Transaction) throws -> [Spell] {
        let isolations = try transaction.rows(
            """
            SELECT id, person_id, coalesce(at_home_since, reported_on) AS first_day, isolation_last FROM cases
            WHERE \(whose) AND isolation_last IS NOT NULL
                AND (isolation_last >= \(day) OR id IN (SELECT case_id FROM override_cuts))
            """
        ).map {
            try Spell(
                person: $0.get("person_id"), cause: .illness($0.get("id")), restriction: .isolation,
                first: $0.get("first_day"), last: $0.get("isolation_last"))
        }
        let quarantines = try transaction.rows("SELECT * FROM quarantines WHERE \(whose) AND last_day >= \(day)").map {
            try Spell(
                person: $0.get("person_id"), cause: .contact($0.get("contact_id")), restriction: .quarantine,
                first: $0.get("first_day"), last: $0.get("last_day"))
        }
        return isolations + quarantines
    }

    private static func applying(_ cut: Row, to spell: Spell) throws -> Spell {
        switch spell.cause {
        case .illness(let id):
            guard try cut.get("case_id", as: Int?.self) == id else { return spell }
        case .contact(let id):
            // A quarantine that has grown since has a later exposure behind it, of which the officer did not know.
            let wasLast: UTCDay = try cut.get("was_last")
            guard try cut.get("contact_id", as: Int?.self) == id, spell.last <= wasLast else { return spell }
        case .order: return spell
        }
        var spell = spell
        let restriction: Restriction = try cut.term("restriction")
        let dayBefore = try cut.get("first_day", as: UTCDay.self).advanced(by: -1)
        spell.last = restriction == spell.restriction ? try cut.get("last_day") : min(spell.last, dayBefore)
        return spell
    }
}
