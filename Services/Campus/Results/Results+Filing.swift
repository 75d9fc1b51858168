import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaText

// Only positive results belong to a case.
extension Results {
    /// Puts a waiting result in someone's record.
    func give(_ id: Int, to person: Person.ID, log: HealthLog, in transaction: Transaction) throws {
        try transaction.execute("UPDATE results SET state = 'matched', person_id = \(person) WHERE id = \(id)")
        let held = try transaction.heldResult(id)
        let caseID = try file(held, of: person, log: log, in: transaction)
        try log.add(.result, HealthTerms.title(held.result.sample), of: person, case: caseID, in: transaction)
        try log.audit(.change, about: [person], in: transaction)
        if let caseID { try Cases(campus).derive(caseID, log: log, in: transaction) }
    }

    /// After a correction, which may take the result out of its case, or into another.
    func refile(_ id: Int, log: HealthLog, in transaction: Transaction) throws {
        let held = try transaction.heldResult(id)
        guard let person = held.result.personID else { return }
        if let old = held.result.caseID {
            let isAlone =
                try transaction.value("SELECT count(*) FROM results WHERE case_id = \(old)", as: Int.self) == 1
            let isNear = try covers(transaction.caseRecord(old), held.result.sample.sampledOn, in: transaction)
            if held.result.sample.reading == .positive, isAlone || isNear {
                return try Cases(campus).derive(old, log: log, in: transaction)
            }
            try unfile(held.result, log: log, in: transaction)
        }
        if let new = try file(held, of: person, log: log, in: transaction) {
            try Cases(campus).derive(new, log: log, in: transaction)
        }
    }

    func unfile(_ result: TestResult, log: HealthLog, in transaction: Transaction) throws {
        guard let old = result.caseID else { return }
        try transaction.execute("UPDATE results SET case_id = NULL WHERE id = \(result.id)")
        try Cases(campus).derive(old, log: log, in: transaction)
    }

    /// Adds a positive to the nearest case that it can be part of, or opens one. It gives that case.
    private func file(_ held: HeldResult, of person: Person.ID, log: HealthLog, in transaction: Transaction) throws
        -> Int?
    {
        let (sample, isOwn) = (held.result.sample, held.result.source == .person)
        guard sample.reading == .positive else { return nil }
        let nearest = try transaction.liveCases(of: person, like: held.profile)
            .filter { try covers($0, sample.sampledOn, in: transaction) }
            .min { abs($0.dayZero.distance(to: sample.sampledOn)) < abs($1.dayZero.distance(to: sample.sampledOn)) }
        let opener = HealthLog(campus, source: held.result.source, author: log.author)
        let id =
            try nearest?.id
            ?? Cases(campus).open(
                for: person, profile: held.profile, stated: isOwn ? .probable : nil, log: opener, in: transaction)

        // Nobody may move the dates of their own case once the office has taken it up.
        let counts = !isOwn || nearest?.awaitsReview != false
        try transaction.execute("UPDATE results SET case_id = \(id), counts = \(counts) WHERE id = \(held.result.id)")
        try transaction.execute("UPDATE cases SET kept_from = \(campus.now) WHERE id = \(id)")
        if isOwn, let nearest, nearest.details.classification == .suspected {
            if counts { try transaction.execute("UPDATE cases SET stated = 'probable' WHERE id = \(id)") }
            try Cases(campus).reinstate(nearest, log: log, in: transaction)
        }
        return id
    }

    /// A case that no laboratory or officer has confirmed may have been something else, so it claims only the samples
    /// of its own days, and never hides a later infection.
    private func covers(_ record: CaseRecord, _ day: UTCDay, in transaction: Transaction) throws -> Bool {
        let rules = try Profiles(campus).profile(record.details.profile, in: transaction).rules
        let isSure = record.details.classification == .confirmed
        return abs(record.dayZero.distance(to: day)) <= (isSure ? rules.reinfectionDays : rules.isolationDays)
    }
}
