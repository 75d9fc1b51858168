import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaQRWriter
import CercaText

/// A member's pass, and the door's side of it.
struct PassRoutes {
    let passes: Passes

    private var campus: Campus { passes.campus }

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.pass.pattern, as: .members, ownPass)
        routes.form(Places.door.pattern, as: .doorStaff) {
            door(nil, for: $0)
        } submit: { visit in
            door(try await passes.check(visit.form.text("code", limit: 100), by: visit.actor), for: visit)
        }
        routes.get(Places.door.pattern + "/:code", as: .doorStaff) { visit in
            door(try await passes.check(visit.parameter("code"), by: visit.actor), for: visit)
        }
        routes.getJSON("campus/api/me/pass", "Your pass, which works for two to three minutes.", as: .members) {
            try await passes.pass(for: People(campus).person(of: $0.account).id)
        }
        routes.postJSON(
            "campus/api/door/check", "Whether a pass's holder may enter.", as: .doorStaff, taking: DoorQuestion.self
        ) {
            try await passes.check($1.code, by: $0.actor)
        }
    }

    /// Others look at this page, so it gives no reason and no date.
    private func ownPass(_ visit: Visit) async throws -> Page {
        let person = try await People(campus).person(of: visit.account)
        let pass = try await passes.pass(for: person.id)
        let body: HTML = """
            <section class="card pass"><div id="pass">\(Self.verdict(DoorAnswer(name: person.name, isAllowed: pass.isAllowed)))\
            \(HTML.qrCode(try QRCode(pass.url).modules, label: PassWords.picture))\
            <p class="figure spelled">\(pass.code)</p>\
            <p class="muted">\(PassWords.worksUntil) \(campus.time.clock(at: pass.expiresAt)).</p></div>\
            \(HTML.button(PassWords.renew, to: Places.pass.path, style: .quiet))</section>
            """
        let assets = HealthHTML.style + [HealthHTML.assets.url("pass.js")]
        return Page(member: Places.pass.title, lead: PassWords.ownLead, assets: assets, body: body)
    }

    private func door(_ answer: DoorAnswer?, for visit: Visit) -> Page {
        let shown: HTML? = answer.map {
            #"<section class="card pass" role="status">\#(Self.verdict($0))<p>\#(PassWords.compare)</p></section>"#
        }
        let field = Field("code", PassWords.code).text(attributes: #" autocapitalize="characters" spellcheck="false""#)
        let form = HTML.card(nil, .form(Places.door.path, submit: PassWords.check, field))
        return Page(
            staff: Places.door.title, lead: answer == nil ? PassWords.doorLead : nil, for: visit,
            assets: HealthHTML.style,
            body: "\(shown)\(form)")
    }

    private static func verdict(_ answer: DoorAnswer) -> HTML {
        let words = answer.isAllowed ? PassWords.allowed : PassWords.notAllowed
        return .notice(answer.isAllowed ? .good : .bad, #"<span class="figure">\#(words)</span>\#(answer.name)"#)
    }
}
