import CercaAccounts
import CercaAssets
import CercaPages
import CercaText

/// What every page of the health console shares.
struct ConsoleFrame: Sendable {
    static let path = "/admin/console"
    static let title = Phrase(en: "Health console", es: "Consola de salud", pt: "Console de saúde")

    let assets = AssetFolder(Assets.exposure.filter { $0.key != "openapi.json" }, at: "admin/console/assets")

    @Sendable func tabs(for account: Account) -> [Link] {
        let work = [
            Link(Phrase(en: "Overview", es: "Resumen", pt: "Resumo"), Self.path),
            Link(CodeWords.codes, CodeListPages.path),
            Link(Phrase(en: "Tests", es: "Pruebas", pt: "Testes"), PendingTestPages.path),
        ]
        return work + (account.holds(.healthAdministrator) ? [Link(SettingsWords.title, SettingsPage.path)] : [])
    }

    /// Browsers keep a page's title in their history, so it never names a patient.
    func page(_ title: Phrase, lead: Phrase? = nil, for visit: Visit, _ body: HTML) -> Page {
        Page(title, lead: lead, tabs: visit.viewer.map(tabs) ?? [], assets: [assets.url("console.css")], body: body)
    }
}

extension HTML {
    /// Names, each with its value. Those without one are left out.
    static func facts(_ facts: [(name: Phrase, value: HTML?)]) -> HTML {
        let items: [HTML] = facts.compactMap { name, value in value.map { "<div><dt>\(name)</dt><dd>\($0)</dd></div>" }
        }
        return #"<dl class="facts">\#(items)</dl>"#
    }

    /// A card that leads to another page.
    static func door(_ title: Phrase, _ about: Phrase, to path: String) -> HTML {
        #"<a class="card" href="\#(url: path)"><h2>\#(title)</h2><p class="muted">\#(about)</p></a>"#
    }

    static func grid(_ cards: [HTML]) -> HTML { #"<div class="grid">\#(cards)</div>"# }
}
