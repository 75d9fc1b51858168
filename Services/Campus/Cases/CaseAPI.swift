import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaCampusAPI
import CercaHTTPServer
import CercaPages

struct CaseAPI {
    static let exportPattern = "campus/api/office/cases.csv"

    let records: HealthRecords
    let codes: ExposureCodes

    func add(to routes: inout SiteRoutes) {
        let (path, campus, cases) = ("campus/api/office/cases", records.campus, Cases(records.campus))
        var query = Listing.query
        query["only"] = "`review`, or a classification."
        routes.getJSON(path, "Cases: those awaiting review, and then the newest.", as: .officers, query: query) {
            visit in
            let window = try await records.cases(visit.listing, only: visit.query["only"], by: visit.actor)
            return Slice(window, size: visit.listing.size)
        }
        routes.describe(
            "GET", Self.exportPattern, "Every case, for a spreadsheet.", as: .officers, reply: .bytes("text/csv"))
        routes.get(Self.exportPattern, as: .officers) { visit in
            let (all, standings) = try await records.export(by: visit.actor)
            let table = try await onOwnThread { CaseTable.csv(all, standings: standings) }.get()
            return Response.download(table, named: "cases-\(campus.today).csv").with("Cache-Control", "no-store")
        }
        routes.postJSON("campus/api/office/people/:id/cases", "Adds a case.", as: .officers, taking: CaseDetails.self) {
            visit, details in
            try await campus.database.write { try cases.add(details, for: visit.id, by: visit.actor, in: $0) }
        }
        routes.getJSON(path + "/:id", "One case.", as: .officers) {
            try await records.caseRecord($0.id, by: $0.actor).0
        }
        routes.postJSON(path + "/:id", "Replaces a case's details.", as: .officers, taking: CaseDetails.self) {
            visit, details in
            try await campus.database.write { try cases.change(visit.id, to: details, by: visit.actor, in: $0) }
        }
        routes.postJSON(path + "/:id/accept", "Accepts a self-report, and traces it.", as: .officers) { visit in
            try await campus.database.write { try cases.accept(visit.id, by: visit.actor, in: $0) }
        }
        routes.postJSON(path + "/:id/discard", "Discards a case.", as: .officers, taking: OfficerNote.self) {
            visit, note in
            try await campus.database.write {
                try cases.discard(visit.id, reason: note.reason, by: visit.actor, in: $0)
            }
        }
        routes.postJSON(path + "/:id/exposure-code", "Has a code issued for a confirmed case.", as: .officers) {
            try await codes.issue(forCase: $0.id, by: $0.actor)
        }
    }
}
