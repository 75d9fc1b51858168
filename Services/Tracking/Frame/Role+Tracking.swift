import CercaAccounts
import CercaText

// The first two only open the door. What someone may see and do follows from their membership of a network.
extension Role {
    package static let networkMember = Role(
        "member", in: "tracking", title: Phrase(en: "Network member", es: "Miembro de una red", pt: "Membro de rede"),
        home: Places.home)
    package static let networkAdministrator = Role(
        "administrator", in: "tracking",
        title: Phrase(en: "Network administrator", es: "Administración de una red", pt: "Administração de rede"),
        home: Places.members)
    package static let trackingSuperuser = Role(
        "superuser", in: "tracking",
        title: Phrase(en: "Networks superuser", es: "Superusuario de redes", pt: "Superusuário de redes"),
        home: Places.networks, administers: true)
}

// A route's first word after `tracking/` or `tracking/api/` says who may call it. `activate` and `assets` are for
// anyone, and `in` is for whoever holds a device's token.
extension Access {
    /// Every other word. The handler must ask for `membership(of:)`.
    static let members = Access.roles([.networkMember, .networkAdministrator])
    /// `admin`. The handler must ask for `administration(of:)`.
    static let networkAdministrators = Access.roles([.networkAdministrator])
    /// `networks`.
    static let superusers = Access.roles([.trackingSuperuser])
}
