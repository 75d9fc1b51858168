import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

extension Cases {
    /// Works out a case's classification and dates from all that is known, and tells the tracer. Every change ends here.
    func derive(_ id: Int, log: HealthLog, in transaction: Transaction) throws {
        let old = try transaction.caseRecord(id)
        let rules = try Profiles(campus).profile(old.details.profile, in: transaction).rules
        let stated = try transaction.value("SELECT stated FROM cases WHERE id = \(id)", as: String?.self)
            .flatMap(Classification.init(rawValue:))
        let isAccepted: Bool = try transaction.value("SELECT is_accepted FROM cases WHERE id = \(id)")
        let isProven = try transaction.hasPositiveFromLaboratory(case: id)

        // A case that only a result opened is discarded when that result is corrected.
        let classification = isProven && stated != .discarded ? .confirmed : stated ?? .discarded
        let awaitsReview = classification != .discarded && !isProven && !isAccepted
        let sampled: UTCDay? = try transaction.value(
            "SELECT coalesce(min(onset), min(sampled_on)) FROM results WHERE case_id = \(id) AND counts")
        let dayZero = old.details.onset ?? sampled ?? old.reportedOn
        let last = classification == .discarded ? nil : dayZero.advanced(by: rules.isolationDays)
        try transaction.execute(
            """
            UPDATE cases SET classification = \(classification.rawValue), awaits_review = \(awaitsReview),
                day_zero = \(dayZero), isolation_last = \(last)
            WHERE id = \(id)
            """)

        let new = try transaction.caseRecord(id)
        if classification != old.details.classification {
            try log.add(
                .classification, HealthTerms.title(classification), of: new.person.id, case: id, in: transaction)
            if classification == .confirmed { try reinstate(new, log: log, in: transaction) }
        }
        if last != old.isolationLastDay {
            try log.add(.restriction, Self.isolation(of: new), of: new.person.id, case: id, in: transaction)
        }
        let warns = classification != .discarded && !awaitsReview
        try Tracer(campus).set(
            warns ? inquiry(into: new, under: rules, in: transaction) : nil, ofCase: id, in: transaction)
    }

    /// A release that was given before a case was known to be positive does not outlast that news.
    func reinstate(_ record: CaseRecord, log: HealthLog, in transaction: Transaction) throws {
        let lifted = try transaction.execute(
            """
            DELETE FROM override_cuts
            WHERE case_id = \(record.id) AND override_id IN (SELECT id FROM overrides WHERE ended_on IS NULL)
            """)
        guard lifted > 0 else { return }
        let summary = Phrase(
            en: "The calculated isolation applies again, after new evidence",
            es: "Vuelve el aislamiento calculado, por nueva evidencia",
            pt: "Volta o isolamento calculado, por nova evidência")
        try log.add(.restriction, summary, of: record.person.id, case: record.id, in: transaction)
    }

    private func inquiry(into record: CaseRecord, under rules: DiseaseRules, in transaction: Transaction) throws
        -> Inquiry
    {
        let time = campus.time
        let reportedAt: Instant = try transaction.value("SELECT reported_at FROM cases WHERE id = \(record.id)")
        let wentHome = record.details.atHomeSince.map(time.start) ?? reportedAt
        let start = time.start(of: record.dayZero.advanced(by: -rules.infectiousDaysBefore))
        let fullEnd = time.start(of: record.dayZero.advanced(by: rules.infectiousDaysAfter + 1))
        let end = rules.endsAtIsolation ? wentHome.clamped(to: start...fullEnd) : fullEnd

        let spells = try Standings(campus).spells(
            where: "person_id = \(record.person.id)", on: campus.today, in: transaction)
        var last = spells.first { $0.cause == .illness(record.id) }?.last ?? record.isolationLastDay ?? record.dayZero
        for order in spells where order.cause == .order && order.first <= last.next { last = max(last, order.last) }
        let cameBack = time.start(of: last.next)
        return Inquiry(
            person: record.person.id, rule: rules.contact, infectious: start..<end,
            atHome: wentHome < cameBack ? wentHome..<cameBack : nil)
    }

    private static func isolation(of record: CaseRecord) -> Phrase {
        guard let last = record.isolationLastDay else {
            return Phrase(
                en: "No isolation for this case", es: "Sin aislamiento por este caso",
                pt: "Sem isolamento por este caso")
        }
        let title = HealthTerms.title(Standing(restriction: .isolation, lastDay: last))
        return Phrase { "\(title[$0]) (\(HealthTerms.labelled(CaseWords.dayZero, record.dayZero.phrase)[$0]))" }
    }
}
