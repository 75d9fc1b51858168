import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaRateLimits
import CercaTrackingAPI

struct ActivationPages {
    private typealias Say = ActivationWords

    let activation: Activation
    let site: Site

    func add(to routes: inout SiteRoutes) {
        routes.form("tracking/activate", as: .anyone, show: show) { visit in
            let request = ActivationRequest(code: try visit.form.text("code"), password: visit.form["password"])
            let account = try await activation.activate(request, as: visit.viewer, from: visit.request.client).account
            let cookies = visit.viewer == nil ? [try await site.signInCookie(for: account, on: visit)] : []
            return Redirect(Places.home.path, saying: Say.welcome, cookies: cookies)
        }
        routes.postJSON(
            "tracking/api/activate", "Join a network with a mailed code.", as: .anyone, taking: ActivationRequest.self
        ) { visit, request in
            try await activation.activate(request, as: visit.viewer, from: visit.request.client).membership
        }
    }

    private func show(_ visit: Visit) -> Page {
        let (path, isStranger) = (Places.activation.path, visit.viewer == nil)
        let code = String((visit.form["code"] ?? visit.query["code"] ?? "").prefix(40))
        let password = Field("password", Say.password, hint: Say.passwordHint)
            .text(kind: .password, autocomplete: "new-password")
        let form = HTML.form(
            path, submit: Say.join,
            Field("code", Say.code).text(
                code, autocomplete: "one-time-code", attributes: #" autocapitalize="characters" spellcheck="false""#),
            isStranger ? password : "")
        let signIn = Form(["next": Form(["code": code]).url(at: path)]).url(at: "/account/sign-in")
        let other: HTML = #"<p><a href="\#(url: signIn)">\#(Say.haveAccount)</a></p>"#
        return Page(
            Places.activation.title, lead: Say.lead, width: .narrow,
            body: "\(HTML.card(nil, form))\(if: isStranger, other)")
    }
}
