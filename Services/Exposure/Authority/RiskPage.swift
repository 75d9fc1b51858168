import CercaAccounts
import CercaBase
import CercaPages
import CercaText
import GAEN

struct RiskPage {
    private typealias Say = RiskWords

    static let path = SettingsPage.path + "/risk"

    let frame: ConsoleFrame
    let publicity: Publicity

    func add(to routes: inout SiteRoutes) {
        routes.form("admin/console/settings/risk", as: .healthAdministrators, show: page, submit: save)
    }

    private func page(_ visit: Visit) async throws -> Page {
        let (rules, json) = (publicity.settings.rules, try await publicity.riskConfiguration().json.text)
        let decibels = String(rules.attenuationThreshold)
        let facts = HTML.facts([
            (Say.attenuation, "\(decibels.hasSuffix(".0") ? decibels.dropLast(2) : decibels[...]) dB"),
            (Say.exposure, "\(rules.windowsForExposure) × 5 min"), (Say.long, "\(rules.windowsForLongContact) × 5 min"),
        ])
        let form = HTML.form(
            Self.path, submit: Words.save, confirm: Say.ask,
            Field("configuration", Say.field, hint: Say.hint).area(
                json, rows: 20, attributes: #" class="json" spellcheck="false""#))
        let isGAEN = try await publicity.publishedProtocol() == .gaen
        let (used, unused) = (HTML.badge(Say.inUse, .good), HTML.badge(Say.notInUse))
        let flags: HTML =
            "<code>--attenuation-threshold</code>, <code>--exposure-windows</code>, <code>--long-contact-windows</code>"
        let cards = [
            HTML.card(
                nil, #"<h2>DP-3T \#(isGAEN ? unused : used)</h2>\#(facts)<p class="muted">\#(Say.flags) \#(flags)</p>"#),
            HTML.card(nil, "<h2>GAEN \(isGAEN ? used : unused)</h2>\(form)"),
        ]
        return frame.page(Say.title, lead: Say.lead, for: visit, "\(isGAEN ? Array(cards.reversed()) : cards)")
    }

    private func save(_ visit: Visit) async throws -> Redirect {
        let text = try visit.form.text("configuration", limit: 16_000, isMultiline: true)
        try await publicity.setRiskConfiguration(Self.configuration(in: text), by: visit.actor)
        return Redirect(Self.path, saying: Say.saved)
    }

    private static func configuration(in text: String) throws(Mistake) -> RiskConfiguration {
        do {
            return try RiskConfiguration(json: Array(text.utf8))
        } catch {
            throw Mistake(Say.refused(error.description), field: "configuration")
        }
    }
}
