import CercaAccounts
import CercaCampusAPI
import CercaPages
import CercaText

/// A member's copy and erasure, asked for by themselves or through the health office.
struct DataPages {
    let copies: OwnCopy

    private var campus: Campus { copies.campus }

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.data.pattern, as: .members, show)
        routes.post("campus/me/data/copy", as: .members) { try await copies.download(of: own($0), by: nil) }
        routes.post("campus/me/data/erase", as: .members) { visit in
            let outcome = try await Erasure(campus).erase(own(visit), by: nil)
            // Any other page of theirs would put their name in the directory again.
            let body = HTML.button(RightsWords.account, to: "/account")
            if outcome.isComplete { return Page(RightsWords.erased, lead: RightsWords.afterErasure, body: body) }
            return Redirect(Places.data.path)
        }
        routes.post("campus/office/people/:id/copy", as: .officers) {
            try await copies.download(of: $0.id, by: $0.actor)
        }
        routes.post("campus/office/people/:id/erase", as: .officers) { visit in
            let outcome = try await Erasure(campus).erase(visit.id, by: visit.actor)
            return Redirect(Places.people.path, saying: outcome.isComplete ? RightsWords.erased : RightsWords.waiting)
        }
    }

    static func card(forOfficerAt record: String) -> HTML {
        let buttons = HTML.row([
            .form(record + "/copy", submit: RightsWords.download, style: .quiet),
            .form(record + "/erase", submit: RightsWords.erase, style: .danger, confirm: PeopleWords.forGood),
        ])
        return .card(RightsWords.requests, "<p>\(RightsWords.erasureRule)</p>\(buttons)")
    }

    private func own(_ visit: Visit) async throws -> Person.ID { try await People(campus).person(of: visit.account).id }

    private func show(_ visit: Visit) async throws -> Page {
        let (person, path) = (try await People(campus).person(of: visit.account), Places.data.path)
        let choice: HTML =
            person.hasConsented
            ? .form(ConsentPage.path + "/withdraw", submit: RightsWords.withdraw, style: .quiet)
            : .form(ConsentPage.path, submit: RightsWords.agree, .hidden("next", path))
        let state = person.hasConsented ? RightsWords.agreed : RightsWords.notAgreed
        let isWaiting = try await Erasure(campus).isWaiting(for: person.id)
        let erase = HTML.form(path + "/erase", submit: RightsWords.erase, style: .danger, confirm: PeopleWords.forGood)
        let cards: [HTML] = [
            isWaiting ? .notice(.warn, "\(RightsWords.waiting)") : "",
            .card(RightsWords.consent, "\(ConsentPage(campus: campus).terms)<p><strong>\(state)</strong></p>\(choice)"),
            .card(
                RightsWords.copy,
                "<p>\(RightsWords.copyHolds)</p>\(HTML.form(path + "/copy", submit: RightsWords.download))"),
            .card(RightsWords.erasure, "<p>\(RightsWords.erasureRule)</p>\(if: !isWaiting, erase)"),
        ]
        return Page(member: Places.data.title, lead: RightsWords.purpose, body: "\(cards)")
    }
}
