import CercaAccounts
import CercaPages
import CercaText

extension Role {
    /// Writes news and questions.
    package static let portalEditor = Role(
        "editor", in: PortalService.name,
        title: Phrase(en: "Site editor", es: "Edición del sitio", pt: "Edição do site"),
        home: Desk.home)

    /// Also changes the advice and the downloads, and sees who registered a device.
    package static let portalAdministrator = Role(
        "administrator", in: PortalService.name,
        title: Phrase(en: "Site administrator", es: "Administración del sitio", pt: "Administração do site"),
        home: Desk.home, administers: true)
}

extension Access {
    static let portalEditors = Access.roles([.portalEditor, .portalAdministrator])
    static let portalAdministrators = Access.roles([.portalAdministrator])
}
