import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

extension Transaction {
    package func caseRecord(_ id: Int) throws -> CaseRecord {
        guard let record = try caseRecords(where: "cases.id = \(id)").first else { throw Mistake.notFound }
        return record
    }

    /// Those awaiting review, and then the newest. The condition may name the columns of `cases` and `people`.
    func caseRecords(where condition: SQL, window: SQL = "") throws -> [CaseRecord] {
        try rows(
            """
            SELECT people.*, cases.id AS case_id, profile_id, profiles.name AS profile_name, source, reported_on, outcome,
                onset, at_home_since, classification, awaits_review, day_zero, isolation_last
            FROM cases JOIN people ON people.id = person_id JOIN profiles ON profiles.id = profile_id
            WHERE \(condition) ORDER BY awaits_review DESC, cases.id DESC \(window)
            """
        ).map { row in
            let outcome: CaseOutcome = try row.term("outcome")
            let details = try CaseDetails(
                row.term("classification"), outcome: outcome, onset: row.get("onset"),
                atHomeSince: row.get("at_home_since"), profile: row.get("profile_id"))
            return try CaseRecord(
                id: row.get("case_id"), person: Person(row), details: details, profileName: row.get("profile_name"),
                reportedBy: row.term("source"), reportedOn: row.get("reported_on"),
                awaitsReview: row.get("awaits_review"), dayZero: row.get("day_zero"),
                isolationLastDay: row.get("isolation_last"))
        }
    }

    /// Someone's cases of the profile's disease that are not discarded.
    func liveCases(of person: Person.ID, like profile: String) throws -> [CaseRecord] {
        try caseRecords(
            where: """
                person_id = \(person) AND classification <> 'discarded'
                AND disease = (SELECT disease FROM profiles AS own WHERE own.id = \(profile))
                """)
    }

    func hasPositiveFromLaboratory(case id: Int) throws -> Bool {
        try !rows("SELECT id FROM results WHERE case_id = \(id) AND source <> 'person' LIMIT 1").isEmpty
    }
}
