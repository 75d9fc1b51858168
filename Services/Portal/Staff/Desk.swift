import CercaAccounts
import CercaPages
import CercaText

/// The places where staff work on the site.
enum Desk {
    static let home = Link(Phrase(en: "Public site", es: "Sitio público", pt: "Site público"), "/admin/site")
    static let overview = Link(Phrase(en: "Overview", es: "Resumen", pt: "Resumo"), home.path)
    static let news = Link(Places.news.title, "/admin/site/news")
    static let questions = Link(Places.questions.title, "/admin/site/questions")
    static let texts = Link(Phrase(en: "Texts", es: "Textos", pt: "Textos"), "/admin/site/texts")
    static let map = Link(Places.map.title, "/admin/site/map")
    static let downloads = Link(Places.downloads.title, "/admin/site/downloads")
    static let registrations = Link(
        Phrase(en: "Registrations", es: "Registros", pt: "Cadastros"), "/admin/site/registrations")
    static let mail = Link(Words.waitingMail, "/admin/site/mail")
    static let audit = Link(Words.audit, "/admin/site/audit")
}

extension Account {
    var portalTabs: [Link] {
        let administration = [Desk.map, Desk.texts, Desk.downloads, Desk.registrations, Desk.mail, Desk.audit]
        return [Desk.overview, Desk.news, Desk.questions]
            + (holds(.portalAdministrator) ? administration : [])
    }
}

extension Page {
    /// A page for the site's staff.
    static func desk(_ title: Phrase, lead: Phrase? = nil, for visit: Visit, body: HTML) throws -> Page {
        Page(
            title, lead: lead, tabs: try visit.account.portalTabs, assets: [PortalAssets.style, PortalAssets.preview],
            body: body)
    }
}

extension HTML {
    static func deleteButton(_ action: String) -> HTML {
        .form(
            action, submit: Phrase(en: "Delete", es: "Eliminar", pt: "Excluir"), style: .danger,
            confirm: Phrase(
                en: "Delete it? This cannot be undone.", es: "¿Eliminarlo? No se puede deshacer.",
                pt: "Excluir? Não é possível desfazer."))
    }
}
