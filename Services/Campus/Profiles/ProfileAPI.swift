import CercaAccounts
import CercaCampusAPI

struct ProfileAPI {
    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let (path, profiles) = ("campus/api/office/profiles", Profiles(campus))
        routes.getJSON(path, "The disease profiles, the one in use first.", as: .officers) { _ in
            try await campus.database.read { try profiles.all(in: $0) }
        }
        routes.postJSON(path, "Adds a profile.", as: .officers, taking: DiseaseRules.self) { visit, rules in
            try await campus.database.write { try profiles.add(rules, by: visit.actor, in: $0) }
        }
        routes.postJSON(
            path + "/:profile", "Changes a profile, and the dates of its cases.", as: .officers,
            taking: DiseaseRules.self
        ) { visit, rules in
            try await campus.database.write {
                try profiles.change(visit.parameter("profile"), to: rules, by: visit.actor, in: $0)
            }
        }
        routes.postJSON(path + "/:profile/use", "Makes it the profile of new cases.", as: .officers) { visit in
            try await campus.database.write { try profiles.use(visit.parameter("profile"), by: visit.actor, in: $0) }
        }
    }
}
