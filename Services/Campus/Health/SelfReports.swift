import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

/// What people say of their own health. It sends them home, and warns nobody until an officer accepts it.
package struct SelfReports: Sendable {
    static let dailyTests = 10

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    private var log: HealthLog { HealthLog(campus, source: .person, author: nil) }

    /// A negative test is recorded, and lifts nothing. Sending one twice records it once.
    package func report(_ sample: TestSample, of person: Person.ID, in transaction: Transaction) throws {
        let sample = try HealthChecks.sample(sample, within: campus.selfReportableDays)
        try transaction.lock("tracing")
        let own: SQL = "person_id = \(person) AND source = 'person'"
        if try transaction.heldResults(where: own).contains(where: { $0.result.sample == sample }) { return }
        let sinceMidnight: Int = try transaction.value(
            "SELECT count(*) FROM results WHERE \(own) AND kept_from >= \(campus.time.start(of: campus.today))")
        guard sinceMidnight < Self.dailyTests else { throw ResultMistakes.tooMany(limit: Self.dailyTests) }
        let profile = try Profiles(campus).profile(nil, in: transaction).id
        let id = try transaction.insertResult(sample, profile: profile, source: .person, at: campus.now)
        try Results(campus).give(id, to: person, log: log, in: transaction)
    }

    /// A second answer in one day replaces the first. Symptoms open a suspected case, unless one is running.
    package func check(_ report: SymptomReport, of person: Person.ID, in transaction: Transaction) throws {
        let profile = try Profiles(campus).profile(nil, in: transaction)
        let symptoms = try Self.symptoms(named: report.symptoms, among: profile.rules.symptoms)
        try HealthChecks.require(report.onset, in: campus.selfReportableDays, field: "onset")
        let hadSymptoms = try transaction.symptomChecks(of: person).contains {
            $0.day == campus.today && !$0.symptoms.isEmpty
        }
        // Most answers are "I feel well", and those wait on no lock.
        if hadSymptoms || !symptoms.isEmpty { try transaction.lock("tracing") }
        try transaction.execute(
            """
            INSERT INTO symptom_checks (person_id, day, symptoms)
            VALUES (\(person), \(campus.today), \(JSON.encode(symptoms).text))
            ON CONFLICT (person_id, day) DO UPDATE SET symptoms = excluded.symptoms
            """)
        if !symptoms.isEmpty {
            try suspect(person, since: report.onset ?? campus.today, profile: profile.id, in: transaction)
        } else if hadSymptoms {
            try takeBackSuspicion(of: person, in: transaction)
        }
    }

    private func suspect(_ person: Person.ID, since onset: UTCDay, profile: String, in transaction: Transaction) throws
    {
        let isCovered = try transaction.liveCases(of: person, like: profile).contains {
            ($0.isolationLastDay ?? $0.dayZero) >= onset
        }
        guard !isCovered else { return }
        let id = try Cases(campus).open(for: person, profile: profile, stated: .suspected, log: log, in: transaction)
        try transaction.execute("UPDATE cases SET onset = \(onset) WHERE id = \(id)")
        try log.add(.detail, HealthTerms.labelled(CaseWords.onset, onset.phrase), of: person, case: id, in: transaction)
        try Cases(campus).derive(id, log: log, in: transaction)
    }

    /// For a box that was ticked by mistake, on the same day and before anyone has acted on it.
    private func takeBackSuspicion(of person: Person.ID, in transaction: Transaction) throws {
        let mistaken: [Int] = try transaction.values(
            """
            UPDATE cases SET stated = 'discarded'
            WHERE person_id = \(person) AND awaits_review AND stated = 'suspected' AND reported_on = \(campus.today)
            RETURNING id
            """)
        for id in mistaken { try Cases(campus).derive(id, log: log, in: transaction) }
    }

    private static func symptoms(named names: [String], among known: [Phrase]) throws(Mistake) -> [Phrase] {
        let wanted = Set(names.map(\.trimmed.folded))
        let spellings = known.map { symptom in Set(Language.allCases.map { symptom[$0].trimmed.folded }) }
        guard wanted.isSubset(of: spellings.joined()) else {
            let message = Phrase(
                en: "Choose among the symptoms that are listed. The list may have just changed: load it again.",
                es: "Elige entre los síntomas de la lista. Quizá acaba de cambiar: cárgala de nuevo.",
                pt: "Escolha entre os sintomas da lista. Talvez ela tenha acabado de mudar: carregue-a de novo.")
            throw Mistake(message, field: "symptoms")
        }
        return zip(known, spellings).filter { !$1.isDisjoint(with: wanted) }.map(\.0)
    }
}

extension Transaction {
    /// The newest first.
    func symptomChecks(of person: Person.ID) throws -> [SymptomCheck] {
        try rows("SELECT * FROM symptom_checks WHERE person_id = \(person) ORDER BY day DESC").map {
            try SymptomCheck(day: $0.get("day"), symptoms: $0.document("symptoms"))
        }
    }
}
