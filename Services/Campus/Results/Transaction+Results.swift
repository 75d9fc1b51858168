import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

/// A result, with what only the rules need.
struct HeldResult {
    let result: TestResult
    let profile: String
    /// What it says, and all that it said before it was corrected.
    let versions: [TestSample]
}

extension Transaction {
    func heldResult(_ id: Int) throws -> HeldResult {
        guard let held = try heldResults(where: "id = \(id)").first else { throw Mistake.notFound }
        return held
    }

    /// The newest first. The condition may name the columns of `results`, `disease` and `words`.
    func heldResults(where condition: SQL, window: SQL = "") throws -> [HeldResult] {
        try rows(
            """
            SELECT * FROM (
                SELECT results.*, disease, coalesce(people.name, called_name) AS name,
                    coalesce(people.words, '') || ' ' || called_words AS words
                FROM results JOIN profiles ON profiles.id = profile_id LEFT JOIN people ON people.id = person_id
            ) AS held WHERE \(condition) ORDER BY id DESC \(window)
            """
        ).map { row in
            let sample = try TestSample(
                row.term("reading"), sampledOn: row.get("sampled_on"), onset: row.get("onset"), test: row.get("test"),
                sampleID: row.get("sample_id"))
            let result = try TestResult(
                id: row.get("id"), state: row.term("state"), personID: row.get("person_id"), name: row.get("name"),
                called: row.get("called"), sample: sample, source: row.term("source"), caseID: row.get("case_id"))
            return try HeldResult(result: result, profile: row.get("profile_id"), versions: row.document("versions"))
        }
    }

    /// It waits until it is given to someone.
    func insertResult(
        _ sample: TestSample, called: String? = nil, name: String? = nil, profile: String, source: Informant,
        at now: Instant
    ) throws -> Int {
        let words = [called, name, sample.sampleID].compactMap { $0 }.joined(separator: " ").folded
        return try value(
            """
            INSERT INTO results (
                state, profile_id, source, called, called_key, called_name, called_words, reading, sampled_on, onset, test,
                sample_id, versions, counts, kept_from)
            VALUES ('waiting', \(profile), \(source.rawValue), \(called), \(called.map(PersonDetails.key)), \(name), \(words),
                \(sample.reading.rawValue), \(sample.sampledOn), \(sample.onset), \(sample.test), \(sample.sampleID),
                \(JSON.encode([sample]).text), TRUE, \(now))
            RETURNING id
            """)
    }

    func updateResult(_ held: HeldResult, to sample: TestSample, at now: Instant) throws {
        let versions = held.versions.filter { $0 != sample }.suffix(20) + [sample]
        try execute(
            """
            UPDATE results SET reading = \(sample.reading.rawValue), sampled_on = \(sample.sampledOn), onset = \(sample.onset),
                test = \(sample.test), sample_id = \(sample.sampleID), versions = \(JSON.encode(Array(versions)).text),
                kept_from = \(now)
            WHERE id = \(held.result.id)
            """)
    }
}
