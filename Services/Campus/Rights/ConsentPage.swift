import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText

/// Says what is kept and who sees it, before a member first records anything.
struct ConsentPage {
    static let path = "/campus/me/consent"

    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let people = People(campus)
        routes.form(String(Self.path.dropFirst()), as: .members, show: show) { visit in
            try await people.consent(people.person(of: visit.account).id)
            return Redirect(visit.form["next"].flatMap(Redirect.local) ?? Places.home.path)
        }
        routes.post("campus/me/consent/withdraw", as: .members) { visit in
            try await people.withdrawConsent(people.person(of: visit.account).id)
            return Redirect(Places.data.path, saying: Words.done)
        }
    }

    /// What is kept, why, for how long and for whose eyes.
    var points: [Phrase] {
        RightsWords.terms(
            days: Int(campus.retention.wholeSeconds / 86_400),
            healthDays: Int(campus.healthRetention.wholeSeconds / 86_400))
    }

    var terms: HTML { "<ul>\(points.map { "<li>\($0)</li>" as HTML })</ul>" }

    private func show(_ visit: Visit) -> Page {
        let form = HTML.form(Self.path, submit: RightsWords.agree, .hidden("next", visit.query["next"] ?? ""))
        let later = HTML.button(RightsWords.notNow, to: Places.home.path, style: .quiet)
        return Page(
            member: RightsWords.consent, lead: RightsWords.purpose,
            body: .card(nil, "\(terms)\(HTML.row([form, later]))"))
    }
}
