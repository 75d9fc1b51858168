import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

/// What officers do with cases. After a `Mistake`, roll the transaction back.
package struct Cases: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// A case that an officer enters is traced at once.
    @discardableResult
    package func add(_ details: CaseDetails, for person: Person.ID, by actor: Actor, in transaction: Transaction) throws
        -> CaseRecord
    {
        try transaction.lock("tracing")
        _ = try transaction.person(person)
        guard details.classification != .discarded else { throw CaseMistakes.bornDiscarded }
        let note = try check(details, reportedOn: campus.today)
        let profile = try Profiles(campus).profile(details.profile, in: transaction)
        let dayZero = details.onset ?? campus.today
        let others = try transaction.liveCases(of: person, like: profile.id)
        if let same = others.first(where: { abs($0.dayZero.distance(to: dayZero)) <= profile.rules.isolationDays }) {
            throw CaseMistakes.alreadyOpen(same.id)
        }
        let log = HealthLog(campus, officer: actor)
        let id = try open(for: person, profile: profile.id, stated: details.classification, log: log, in: transaction)
        try store(details, over: transaction.caseRecord(id), log: log, in: transaction)
        return try finish(id, note: note, log: log, in: transaction)
    }

    /// Replaces all that an officer can state. A self-report goes on awaiting review.
    @discardableResult
    package func change(_ id: Int, to details: CaseDetails, by actor: Actor, in transaction: Transaction) throws
        -> CaseRecord
    {
        try transaction.lock("tracing")
        let old = try transaction.caseRecord(id)
        let note = try check(details, reportedOn: old.reportedOn)
        if details.classification != old.details.classification {
            let isInDoubt = [.suspected, .probable].contains(details.classification)
            if isInDoubt, try transaction.hasPositiveFromLaboratory(case: id) {
                throw CaseMistakes.confirmedByLaboratory
            }
            try transaction.execute("UPDATE cases SET stated = \(details.classification.rawValue) WHERE id = \(id)")
        }
        let log = HealthLog(campus, officer: actor)
        try store(details, over: old, log: log, in: transaction)
        let changed = try finish(id, note: note, log: log, in: transaction)
        if changed.details.profile != old.details.profile { try Contacts(campus).settle(case: id, in: transaction) }
        return changed
    }

    /// Lets a self-report warn its contacts.
    @discardableResult
    package func accept(_ id: Int, by actor: Actor, in transaction: Transaction) throws -> CaseRecord {
        try transaction.lock("tracing")
        let old = try transaction.caseRecord(id)
        guard old.awaitsReview else { throw CaseMistakes.notAwaitingReview }
        try transaction.execute("UPDATE cases SET is_accepted = TRUE WHERE id = \(id)")
        let log = HealthLog(campus, officer: actor)
        let summary = Phrase(en: "Report accepted", es: "Reporte aceptado", pt: "Relato aceito")
        try log.add(.classification, summary, of: old.person.id, case: id, in: transaction)
        return try finish(id, note: nil, log: log, in: transaction)
    }

    /// Ends its isolation, and releases its contacts.
    @discardableResult
    package func discard(_ id: Int, reason: String, by actor: Actor, in transaction: Transaction) throws -> CaseRecord {
        try transaction.lock("tracing")
        var details = try transaction.caseRecord(id).details
        details.classification = .discarded
        details.note = try HealthChecks.reason(reason)
        return try change(id, to: details, by: actor, in: transaction)
    }

    /// The bare row, for the caller to fill and `derive`. It starts as discarded, so that deriving writes its first history.
    func open(
        for person: Person.ID, profile: String, stated: Classification?, log: HealthLog, in transaction: Transaction
    ) throws -> Int {
        try transaction.value(
            """
            INSERT INTO cases (
                person_id, profile_id, source, reported_at, reported_on, stated, is_accepted, outcome, kept_from,
                classification, awaits_review, day_zero)
            VALUES (\(person), \(profile), \(log.source.rawValue), \(campus.now), \(campus.today), \(stated?.rawValue),
                \(log.source != .person), 'unknown', \(campus.now), 'discarded', FALSE, \(campus.today))
            RETURNING id
            """)
    }

    /// Gives the note.
    private func check(_ details: CaseDetails, reportedOn: UTCDay) throws(Mistake) -> String? {
        try HealthChecks.require(details.onset, in: campus.reportableDays, field: "onset")
        try HealthChecks.require(
            details.atHomeSince, in: reportedOn.advanced(by: -90)...reportedOn, field: "atHomeSince")
        return try HealthChecks.line(details.note, limit: 500, field: "note")
    }

    private func store(_ details: CaseDetails, over old: CaseRecord, log: HealthLog, in transaction: Transaction) throws
    {
        let profile = try Profiles(campus).profile(details.profile ?? old.details.profile, in: transaction)
        let outcome = details.outcome ?? .unknown
        try transaction.execute(
            """
            UPDATE cases SET profile_id = \(profile.id), outcome = \(outcome.rawValue), onset = \(details.onset),
                at_home_since = \(details.atHomeSince)
            WHERE id = \(old.id)
            """)
        var events: [(HealthEvent.Aspect, Phrase)] = []
        if outcome != old.details.outcome { events.append((.outcome, HealthTerms.title(outcome))) }
        let days = [
            (CaseWords.onset, old.details.onset, details.onset),
            (CaseWords.atHomeSince, old.details.atHomeSince, details.atHomeSince),
        ]
        for (label, before, after) in days where before != after {
            events.append((.detail, HealthTerms.labelled(label, after?.phrase ?? Phrase(verbatim: "—"))))
        }
        if profile.id != old.details.profile {
            events.append((.detail, HealthTerms.labelled(CaseWords.profile, Phrase(verbatim: profile.rules.name))))
        }
        for (aspect, summary) in events {
            try log.add(aspect, summary, of: old.person.id, case: old.id, in: transaction)
        }
    }

    private func finish(_ id: Int, note: String?, log: HealthLog, in transaction: Transaction) throws -> CaseRecord {
        try derive(id, log: log, in: transaction)
        let record = try transaction.caseRecord(id)
        if let note {
            try log.add(.detail, CaseWords.note, note: note, of: record.person.id, case: id, in: transaction)
        }
        try log.audit(.change, about: [record.person.id], in: transaction)
        return record
    }
}
