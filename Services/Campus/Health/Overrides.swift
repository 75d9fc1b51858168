import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

/// An officer's word over the derived dates. It cuts short only what was known when it was given, so a new case or a
/// later exposure still sends someone home.
package struct Overrides: Sendable {
    static let longestDays = 90

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Extends, shortens, imposes or releases, in place of any earlier override. It gives the standing that was asked
    /// for, or throws a `Mistake` that says why not.
    @discardableResult
    package func set(_ wish: StandingOverride, for person: Person.ID, by actor: Actor, in transaction: Transaction)
        throws -> Standing
    {
        try transaction.lock("tracing")
        _ = try transaction.person(person)
        let (today, standings) = (campus.today, Standings(campus))
        let reason = try HealthChecks.reason(wish.reason)
        let wanted = try standing(askedBy: wish)
        guard try standings.standing(of: person, on: today, in: transaction) != wanted else { throw Self.alreadySo }

        let spells = try standings.derivedSpells(where: "person_id = \(person)", from: today, in: transaction)
            .filter { $0.last >= today }
        let last = wanted.lastDay ?? today.advanced(by: -1)
        let isGrounded = spells.contains {
            $0.restriction == wanted.restriction && $0.first <= today && $0.last >= last
        }
        try end(for: person, in: transaction)
        let id: Int = try transaction.value(
            """
            INSERT INTO overrides (person_id, restriction, first_day, last_day, is_order, reason)
            VALUES (\(person), \(wanted.restriction.rawValue), \(today), \(wanted.lastDay),
                \(wanted != .free && !isGrounded), \(reason))
            RETURNING id
            """)
        for spell in spells {
            let isStricter = spell.restriction == .isolation && wanted.restriction != .isolation
            if isStricter || spell.last > last { try cut(spell, by: id, in: transaction) }
        }
        let released = Phrase(en: "Released", es: "Alta", pt: "Liberação")
        let summary = wanted == .free ? released : HealthTerms.title(wanted)
        return try finish(summary, reason: reason, for: person, by: actor, in: transaction)
    }

    /// Goes back to the derived dates.
    @discardableResult
    package func withdraw(for person: Person.ID, reason: String, by actor: Actor, in transaction: Transaction) throws
        -> Standing
    {
        try transaction.lock("tracing")
        let reason = try HealthChecks.reason(reason)
        guard try end(for: person, in: transaction) > 0 else { throw Mistake.notFound }
        let summary = Phrase(
            en: "Back to the calculated dates", es: "Vuelven las fechas calculadas", pt: "Voltam as datas calculadas")
        return try finish(summary, reason: reason, for: person, by: actor, in: transaction)
    }

    /// The latest override, if it still keeps someone at home or cuts something short.
    func current(for person: Person.ID, in transaction: Transaction) throws -> StandingOverride? {
        let rows = try transaction.rows(
            """
            SELECT * FROM overrides WHERE person_id = \(person) AND ended_on IS NULL AND (
                (is_order AND last_day >= \(campus.today))
                OR id IN (SELECT override_id FROM override_cuts WHERE last_day >= \(campus.today)))
            ORDER BY id DESC LIMIT 1
            """)
        return try rows.first.map {
            try StandingOverride($0.term("restriction"), lastDay: $0.get("last_day"), reason: $0.get("reason"))
        }
    }

    private func standing(askedBy wish: StandingOverride) throws(Mistake) -> Standing {
        guard (wish.restriction == .none) == (wish.lastDay == nil) else {
            let message = Phrase(
                en: "Give a last day for an isolation or a quarantine, and none for a release.",
                es: "Indica el último día de un aislamiento o una cuarentena, y ninguno para un alta.",
                pt: "Informe o último dia de um isolamento ou quarentena, e nenhum para uma liberação.")
            throw Mistake(message, field: "lastDay")
        }
        let days = campus.today...campus.today.advanced(by: Self.longestDays)
        try HealthChecks.require(wish.lastDay, in: days, field: "lastDay")
        return Standing(restriction: wish.restriction, lastDay: wish.lastDay)
    }

    @discardableResult
    private func end(for person: Person.ID, in transaction: Transaction) throws -> Int {
        try transaction.execute(
            "UPDATE overrides SET ended_on = \(campus.today) WHERE person_id = \(person) AND ended_on IS NULL")
    }

    private func cut(_ spell: Standings.Spell, by override: Int, in transaction: Transaction) throws {
        var (illness, contact): (Int?, Int?)
        if case .illness(let id) = spell.cause { illness = id }
        if case .contact(let id) = spell.cause { contact = id }
        try transaction.execute(
            """
            INSERT INTO override_cuts (override_id, case_id, contact_id, last_day)
            VALUES (\(override), \(illness), \(contact), \(spell.last))
            """)
    }

    private func finish(
        _ summary: Phrase, reason: String, for person: Person.ID, by actor: Actor, in transaction: Transaction
    ) throws -> Standing {
        let log = HealthLog(campus, officer: actor)
        try log.add(.restriction, summary, note: reason, of: person, in: transaction)
        try log.audit(.change, about: [person], in: transaction)
        for id in try transaction.values("SELECT id FROM cases WHERE person_id = \(person)", as: Int.self) {
            try Cases(campus).derive(id, log: log, in: transaction)
        }
        let standing = try Standings(campus).standing(of: person, on: campus.today, in: transaction)
        try Contacts(campus).correctNotice(of: person, to: standing, in: transaction)
        return standing
    }

    private static let alreadySo = Mistake(
        Phrase(
            en: "That is already their status, so nothing was changed. Choose another restriction or last day.",
            es: "Ese ya es su estado, así que no se cambió nada. Elige otra restricción u otro último día.",
            pt: "Essa já é a situação da pessoa, então nada mudou. Escolha outra restrição ou outro último dia."),
        status: .conflict)
}
