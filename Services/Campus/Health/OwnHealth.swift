import CercaCampusAPI
import CercaStorage
import CercaText

/// What a member reads of their own health. It never says whom they were near, or when.
struct OwnHealth: Sendable {
    let campus: Campus
    let phone: String?

    func status(of person: Person.ID) async throws -> HealthStatus {
        try await campus.database.read { transaction in
            let (today, profiles) = (campus.today, Profiles(campus))
            let standing = try Standings(campus).standing(of: person, on: today, in: transaction)
            let cases = try transaction.caseRecords(where: "person_id = \(person) AND classification <> 'discarded'")
            let inUse = try profiles.profile(nil, in: transaction).rules
            let advice: Phrase
            switch standing.restriction {
            case .none: advice = OwnHealthWords.carryOn
            case .quarantine: advice = try quarantineRules(of: person, in: transaction).quarantineAdvice
            case .isolation:
                let latest = cases.max { $0.dayZero < $1.dayZero }
                advice = try profiles.profile(latest?.details.profile, in: transaction).rules.isolationAdvice
            }
            return HealthStatus(
                standing: standing, awaitsReview: cases.contains(where: \.awaitsReview), advice: advice, phone: phone,
                symptoms: inUse.symptoms,
                hasCheckedToday: try transaction.symptomChecks(of: person).first?.day == today)
        }
    }

    /// Without what officers wrote, which may name someone else.
    func record(of person: Person, in transaction: Transaction) throws -> HealthRecord {
        let full = try HealthRecords(campus).record(of: person, in: transaction)
        let history = full.history.filter { $0.summary != CaseWords.note }.map { event in
            var event = event
            (event.author, event.note) = (nil, nil)
            return event
        }
        return HealthRecord(
            person: person, standing: full.standing, override: nil, cases: full.cases, results: full.results,
            checks: full.checks, history: history)
    }

    /// Those of the case behind their latest exposure, or else those in use.
    private func quarantineRules(of person: Person.ID, in transaction: Transaction) throws -> DiseaseRules {
        let profile: String? = try transaction.values(
            """
            SELECT profile_id FROM findings JOIN cases ON cases.id = case_id
            WHERE findings.person_id = \(person) ORDER BY last_at DESC LIMIT 1
            """, as: String.self
        ).first
        return try Profiles(campus).profile(profile, in: transaction).rules
    }
}
