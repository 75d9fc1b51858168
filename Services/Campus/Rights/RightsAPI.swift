import CercaAccounts
import CercaCampusAPI

struct RightsAPI {
    let copies: OwnCopy

    func add(to routes: inout SiteRoutes) {
        let (people, erasure) = (People(copies.campus), Erasure(copies.campus))
        routes.getJSON("campus/api/me/terms", "What you agree to by consenting.", as: .members) { _ in
            ConsentTerms(purpose: RightsWords.purpose, points: ConsentPage(campus: copies.campus).points)
        }
        let anyUser = Access.roles([.campusMember, .doorStaff, .healthOfficer])
        routes.getJSON("campus/api/me/roles", "Which parts are yours to use.", as: anyUser) { visit in
            let account = try visit.account
            return OwnRoles(
                isMember: account.holds(.campusMember), isDoorStaff: account.holds(.doorStaff),
                isOfficer: account.holds(.healthOfficer))
        }
        routes.postJSON("campus/api/me/consent", "Agree to the terms at /campus/me/consent.", as: .members) { visit in
            try await people.consent(people.person(of: visit.account).id)
            return Done()
        }
        routes.postJSON("campus/api/me/consent/withdraw", "Withdraw your consent.", as: .members) { visit in
            try await people.withdrawConsent(people.person(of: visit.account).id)
            return Done()
        }
        routes.postJSON("campus/api/me/erase", "Erase your data.", as: .members) {
            try await erasure.erase(people.person(of: $0.account).id, by: nil)
        }
        routes.postJSON("campus/api/office/people/:id/erase", "Erase a person's data.", as: .officers) {
            try await erasure.erase($0.id, by: $0.actor)
        }
        let (own, others, file) = (
            "campus/api/me/copy", "campus/api/office/people/:id/copy", Operation.Body.json(Done.self)
        )
        routes.describe("GET", own, "All that is held of you, by heading.", as: .members, reply: file)
        routes.get(own, as: .members) { try await copies.download(of: people.person(of: $0.account).id, by: nil) }
        routes.describe("GET", others, "All that is held of a person, to give to them.", as: .officers, reply: file)
        routes.get(others, as: .officers) { try await copies.download(of: $0.id, by: $0.actor) }
    }
}
