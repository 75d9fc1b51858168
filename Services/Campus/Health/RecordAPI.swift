import CercaAccounts
import CercaCampusAPI

struct RecordAPI {
    let records: HealthRecords

    func add(to routes: inout SiteRoutes) {
        let (path, campus) = ("campus/api/office/people/:id", records.campus)
        routes.getJSON(path, "One person's whole health record.", as: .officers) {
            try await records.record(of: $0.id, by: $0.actor)
        }
        routes.postJSON(
            path + "/override", "Extends, shortens, imposes or releases.", as: .officers, taking: StandingOverride.self
        ) { visit, wish in
            try await campus.database.write { try Overrides(campus).set(wish, for: visit.id, by: visit.actor, in: $0) }
        }
        routes.postJSON(
            path + "/override/withdraw", "Goes back to the derived dates.", as: .officers, taking: OfficerNote.self
        ) { visit, note in
            try await campus.database.write {
                try Overrides(campus).withdraw(for: visit.id, reason: note.reason, by: visit.actor, in: $0)
            }
        }
    }
}
