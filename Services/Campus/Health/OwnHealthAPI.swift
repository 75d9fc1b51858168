import CercaAccounts
import CercaCampusAPI

struct OwnHealthAPI {
    let own: OwnHealth

    func add(to routes: inout SiteRoutes) {
        let (path, campus) = ("campus/api/me/health", own.campus)
        routes.getJSON(path, "Your status today, what to do and whom to call.", as: .members) { visit in
            try await own.status(of: People(campus).person(of: visit.account).id)
        }
        routes.getJSON(path + "/record", "Your cases, results, symptom checks and history.", as: .members) { visit in
            let person = try await People(campus).person(of: visit.account)
            return try await campus.database.read { try own.record(of: person, in: $0) }
        }
        routes.postJSON(path + "/checks", "Answers today's symptom check.", as: .members, taking: SymptomReport.self) {
            visit, report in
            let person = try await People(campus).consenting(visit).id
            try await campus.database.write { try SelfReports(campus).check(report, of: person, in: $0) }
            return try await own.status(of: person)
        }
        routes.postJSON(path + "/results", "Reports a test of your own.", as: .members, taking: TestSample.self) {
            visit, sample in
            let person = try await People(campus).consenting(visit).id
            try await campus.database.write { try SelfReports(campus).report(sample, of: person, in: $0) }
            return try await own.status(of: person)
        }
    }
}
