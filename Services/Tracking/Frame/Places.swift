import CercaAccounts
import CercaPages
import CercaPush
import CercaText
import CercaTrackingAPI

/// The service's sections, and the tabs of each kind of user.
enum Places {
    static let home = Link(Phrase(en: "My network", es: "Mi red", pt: "Minha rede"), "/tracking")
    static let map = Link(Phrase(en: "Map", es: "Mapa", pt: "Mapa"), "/tracking/map")
    static let checkIns = Link(Phrase(en: "Check-ins", es: "Llegadas", pt: "Chegadas"), "/tracking/check-ins")
    static let trips = Link(Phrase(en: "Trips", es: "Viajes", pt: "Viagens"), "/tracking/trips")
    static let chat = Link(Phrase(en: "Chat", es: "Chat", pt: "Conversas"), "/tracking/chat")
    static let settings = Link(Phrase(en: "Settings", es: "Ajustes", pt: "Ajustes"), "/tracking/me")
    static let administration = Link(Phrase(en: "Manage", es: "Gestionar", pt: "Gerenciar"), members.path)

    static let profile = Link(Phrase(en: "Profile", es: "Perfil", pt: "Perfil"), settings.path)
    static let devices = Link(Phrase(en: "Devices", es: "Dispositivos", pt: "Dispositivos"), "/tracking/me/devices")
    static let history = Link(Phrase(en: "My history", es: "Mi historial", pt: "Meu histórico"), "/tracking/me/history")
    static let files = Link(Phrase(en: "Files", es: "Archivos", pt: "Arquivos"), "/tracking/me/files")
    static let notifications = Link(PushPages.title, "/tracking/me/push")

    static let members = Link(Phrase(en: "Members", es: "Miembros", pt: "Membros"), "/tracking/admin/members")
    static let places = Link(Phrase(en: "Places", es: "Lugares", pt: "Lugares"), "/tracking/admin/places")
    static let alerts = Link(Phrase(en: "Alerts", es: "Alertas", pt: "Alertas"), "/tracking/admin/alerts")
    static let network = Link(Phrase(en: "Network", es: "Red", pt: "Rede"), "/tracking/admin/network")

    static let networks = Link(Phrase(en: "Networks", es: "Redes", pt: "Redes"), "/tracking/networks")
    static let audit = Link(Words.audit, "/tracking/networks/audit")
    static let mail = Link(Words.waitingMail, "/tracking/networks/mail")

    static let activation = Link(
        Phrase(en: "Join a network", es: "Únete a una red", pt: "Entrar em uma rede"), "/tracking/activate")

    static let settingsTabs = [home, profile, devices, history, files, notifications]
    static let administrationTabs = [home, map, members, places, alerts, network]
    static let superuserTabs = [networks, audit, mail]

    static func tabs(for member: Member) -> [Link] {
        [home, map, checkIns, trips, chat, settings] + (member.isAdministrator ? [administration] : [])
    }

    /// An administrator's page of one member.
    static func member(_ id: Int) -> String { "\(members.path)/\(id)" }
}
