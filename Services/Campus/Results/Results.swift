import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

/// Takes laboratory results in, once each.
package struct Results: Sendable {
    package enum Outcome: Equatable, Sendable {
        case duplicate
        /// It matches nobody, and waits in the queue.
        case unmatched
        /// `isCorrection` if it replaced what was held for that sample.
        case recorded(Person.ID, isCorrection: Bool)
    }

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Throws a `Mistake`, having changed nothing, for a result that cannot be right.
    @discardableResult
    package func record(_ result: LabResult, by actor: Actor, in transaction: Transaction) throws -> Outcome {
        let called = result.person.trimmed
        try Mistake.checkLine(called, limit: 254, field: "person")
        let name = try HealthChecks.line(result.name, limit: 200, field: "name")
        let sample = try HealthChecks.sample(result.sample, within: campus.reportableDays)
        try transaction.lock("tracing")
        let profile = try Profiles(campus).profile(result.profile, in: transaction)
        let person = try transaction.person(called: called)?.id
        let log = HealthLog(campus, source: .laboratory, author: actor.name)

        // A file that names no profile is the same file after another disease comes into use.
        let disease: SQL = result.profile == nil ? "TRUE" : "disease = \(profile.rules.disease.trimmed.folded)"
        let whose: SQL = "(called_key = \(PersonDetails.key(ofEnrolment: called)) OR person_id = \(person))"
        let held = try transaction.heldResults(where: "\(whose) AND source <> 'person' AND \(disease)")
        if held.contains(where: { $0.versions.contains { $0.saysTheSame(as: sample) } }) { return .duplicate }
        if let old = held.first(where: { $0.result.state != .dismissed && $0.result.sample.isOfOneTest(with: sample) })
        {
            try replace(old, with: sample, log: log, in: transaction)
            return old.result.personID.map { .recorded($0, isCorrection: true) } ?? .unmatched
        }
        let id = try transaction.insertResult(
            sample, called: called, name: name, profile: profile.id, source: .laboratory, at: campus.now)
        guard let person else {
            try log.audit(.change, about: [], in: transaction)
            return .unmatched
        }
        try give(id, to: person, log: log, in: transaction)
        return .recorded(person, isCorrection: false)
    }

    /// A laboratory's result that an officer types in. It needs no identifier, so it serves for a guest.
    @discardableResult
    package func enter(_ sample: TestSample, for person: Person.ID, by actor: Actor, in transaction: Transaction) throws
        -> TestResult
    {
        try transaction.lock("tracing")
        _ = try transaction.person(person)
        let sample = try HealthChecks.sample(sample, within: campus.reportableDays)
        let held = try transaction.heldResults(where: "person_id = \(person) AND source <> 'person'").map(
            \.result.sample)
        guard !held.contains(where: { $0.saysTheSame(as: sample) || $0.isOfOneTest(with: sample) }) else {
            let message = Phrase(
                en: "This sample is already in their record. Correct it there.",
                es: "Esta muestra ya está en su expediente. Corrígela ahí.",
                pt: "Esta amostra já está no registro da pessoa. Corrija-a lá.")
            throw Mistake(message, status: .conflict)
        }
        let profile = try Profiles(campus).profile(nil, in: transaction).id
        let id = try transaction.insertResult(sample, profile: profile, source: .laboratory, at: campus.now)
        try give(id, to: person, log: HealthLog(campus, source: .laboratory, author: actor.name), in: transaction)
        return try transaction.heldResult(id).result
    }

    /// An officer's correction. Importing the old version again does not undo it.
    @discardableResult
    package func correct(_ id: Int, to sample: TestSample, by actor: Actor, in transaction: Transaction) throws
        -> TestResult
    {
        try transaction.lock("tracing")
        let held = try transaction.heldResult(id)
        let sample = try HealthChecks.sample(sample, within: campus.reportableDays)
        if sample != held.result.sample {
            try replace(held, with: sample, log: HealthLog(campus, officer: actor), in: transaction)
        }
        return try transaction.heldResult(id).result
    }

    private func replace(_ old: HeldResult, with sample: TestSample, log: HealthLog, in transaction: Transaction) throws
    {
        try transaction.updateResult(old, to: sample, at: campus.now)
        try log.audit(.change, about: [old.result.personID].compactMap { $0 }, in: transaction)
        guard let person = old.result.personID else { return }
        let corrected = Phrase(en: "Corrected", es: "Corregido", pt: "Corrigido")
        let summary = HealthTerms.labelled(corrected, HealthTerms.title(sample))
        try log.add(.result, summary, of: person, case: old.result.caseID, in: transaction)
        try refile(old.result.id, log: log, in: transaction)
    }
}

extension TestSample {
    /// Whether it adds nothing to this one. Spreadsheets change the case and the leading zeros of an id.
    func saysTheSame(as other: TestSample) -> Bool {
        let isSameID = sampleID.map(PersonDetails.key) == other.sampleID.map(PersonDetails.key)
        return reading == other.reading && sampledOn == other.sampledOn && (isSameID || other.sampleID == nil)
            && (other.onset == nil || onset == other.onset) && (other.test == nil || test?.folded == other.test?.folded)
    }

    /// One sample may be given two tests, and neither corrects the other.
    fileprivate func isOfOneTest(with other: TestSample) -> Bool {
        guard let sampleID, let otherID = other.sampleID else { return false }
        let isSameTest = test == nil || other.test == nil || test?.folded == other.test?.folded
        return isSameTest && PersonDetails.key(ofEnrolment: sampleID) == PersonDetails.key(ofEnrolment: otherID)
    }
}
