import CercaAccounts
import CercaAccountsAPI
import CercaCampusAPI
import CercaPages

struct ResultAPI {
    /// What became of a laboratory's result.
    private struct Receipt: Codable {
        enum Fate: String, Codable, CaseIterable {
            case recorded, corrected, duplicate, unmatched
        }

        let outcome: Fate
        var personID: Int?

        init(_ outcome: Results.Outcome) {
            switch outcome {
            case .duplicate: self.outcome = .duplicate
            case .unmatched: self.outcome = .unmatched
            case .recorded(let person, let isCorrection):
                self.outcome = isCorrection ? .corrected : .recorded
                personID = person
            }
        }
    }

    let records: HealthRecords

    func add(to routes: inout SiteRoutes) {
        let (path, campus, results) = ("campus/api/office/results", records.campus, Results(records.campus))
        var query = Listing.query
        query["state"] = "`waiting` (the default), `matched` or `dismissed`."
        routes.getJSON(path, "Results, the newest first.", as: .officers, query: query) { visit in
            let state = visit.query["state"].flatMap(TestResult.State.init) ?? .waiting
            return Slice(try await records.results(visit.listing, in: state, by: visit.actor), size: visit.listing.size)
        }
        routes.postJSON(path, "Records a laboratory's result.", as: .officers, taking: LabResult.self) {
            visit, result in
            Receipt(try await campus.database.write { try results.record(result, by: visit.actor, in: $0) })
        }
        routes.postJSON(
            "campus/api/office/people/:id/results", "Enters a laboratory's result for this person.", as: .officers,
            taking: TestSample.self
        ) { visit, sample in
            try await campus.database.write { try results.enter(sample, for: visit.id, by: visit.actor, in: $0) }
        }
        routes.getJSON(path + "/:id", "One result.", as: .officers) { try await records.result($0.id, by: $0.actor) }
        routes.postJSON(path + "/:id", "Corrects a result.", as: .officers, taking: TestSample.self) { visit, sample in
            try await campus.database.write { try results.correct(visit.id, to: sample, by: visit.actor, in: $0) }
        }
        routes.postJSON(
            path + "/:id/assign", "Gives a result to someone, or to a new person.", as: .officers,
            taking: ResultOwner.self
        ) { visit, owner in
            try await campus.database.write {
                try results.assign(visit.id, to: owner.personID, by: visit.actor, in: $0)
            }
        }
        routes.postJSON(path + "/:id/dismiss", "Dismisses a result.", as: .officers, taking: OfficerNote.self) {
            visit, note in
            try await campus.database.write {
                try results.dismiss(visit.id, reason: note.reason, by: visit.actor, in: $0)
            }
        }
    }
}
