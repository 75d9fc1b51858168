import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText

/// The public form. Its fields have Applacovid's names, and it answers at Applacovid's addresses too.
struct RegistrationForm {
    static let path = "/downloads/iphone"

    let registrations: Registrations

    func add(to routes: inout SiteRoutes) {
        for (shown, action) in [(Self.path, Self.path), ("/admin/ios/form", "/admin/ios/add")] {
            let show: SiteRoutes.PageHandler = { _ in try await page(postingTo: action) }
            routes.get(String(shown.dropFirst()), as: .anyone, show)
            routes.post(String(action.dropFirst()), as: .anyone, showing: show, submit)
        }
        routes.get(Self.path.dropFirst() + "/sent", as: .anyone) { _ in
            Page.published(
                RegistrationWords.sent, lead: RegistrationWords.afterSending,
                body: .button(Places.howItWorks.title, to: Places.howItWorks.path, style: .quiet))
        }
    }

    private func page(postingTo action: String) async throws -> Page {
        guard try await registrations.isOpen() else { throw Mistake.notFound }
        let form = HTML.form(
            action, submit: RegistrationWords.send, Field("user", Words.name).text(autocomplete: "name"),
            Field("udid", Phrase(verbatim: "UDID"), hint: RegistrationWords.findingUDID).text(
                attributes: #" spellcheck="false" autocapitalize="none""#),
            Field("mail", Words.email).text(kind: .email, autocomplete: "email"),
            #"<p class="muted">\#(RegistrationWords.keeping(days: registrations.retentionInDays))</p>"#)
        var page = Page.published(RegistrationWords.title, lead: DownloadWords.byMail, body: .card(nil, form))
        page.width = .narrow
        return page
    }

    private func submit(_ visit: Visit) async throws -> Redirect {
        guard try await registrations.isOpen() else { throw Mistake.notFound }
        let form = visit.form
        let name = try form.text("user", limit: Registrations.nameLimit)
        guard let udid = UDID(try form.text("udid")) else { throw Mistake(RegistrationWords.badUDID, field: "udid") }
        try await registrations.register(
            name: name, udid: udid, mail: form.address("mail"), language: visit.language, from: visit.request.client)
        return Redirect(Self.path + "/sent")
    }
}
