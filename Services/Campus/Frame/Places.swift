import CercaAccounts
import CercaPages
import CercaPush
import CercaText

/// The service's sections, and the tabs of each kind of user.
enum Places {
    static let home = Link(Phrase(en: "My campus", es: "Mi campus", pt: "Meu campus"), "/campus")
    static let visits = Link(Phrase(en: "Visits", es: "Visitas", pt: "Visitas"), "/campus/me/stays")
    static let meetings = Link(Phrase(en: "Meetings", es: "Encuentros", pt: "Encontros"), "/campus/me/encounters")
    static let health = Link(Phrase(en: "Health", es: "Salud", pt: "Saúde"), "/campus/me/health")
    static let pass = Link(Phrase(en: "Pass", es: "Pase", pt: "Passe"), "/campus/me/pass")
    static let notices = Link(Phrase(en: "Notices", es: "Avisos", pt: "Avisos"), "/campus/me/notices")
    static let alerts = Link(PushPages.title, "/campus/me/push")
    static let data = Link(Phrase(en: "My data", es: "Mis datos", pt: "Meus dados"), "/campus/me/data")

    static let office = Link(
        Phrase(en: "Health office", es: "Oficina de salud", pt: "Serviço de saúde"), "/campus/office")
    static let cases = Link(Phrase(en: "Cases", es: "Casos", pt: "Casos"), "/campus/office/cases")
    static let results = Link(Phrase(en: "Results", es: "Resultados", pt: "Resultados"), "/campus/office/results")
    static let contacts = Link(Phrase(en: "Contacts", es: "Contactos", pt: "Contatos"), "/campus/office/contacts")
    static let calls = Link(Phrase(en: "Calls", es: "Llamadas", pt: "Ligações"), "/campus/office/calls")
    static let profiles = Link(Phrase(en: "Diseases", es: "Enfermedades", pt: "Doenças"), "/campus/office/profiles")

    static let dashboard = Link(Phrase(en: "Dashboard", es: "Tablero", pt: "Painel"), "/campus/dashboard")
    static let people = Link(Phrase(en: "Directory", es: "Directorio", pt: "Cadastro"), "/campus/people")
    static let imports = Link(Phrase(en: "Imports", es: "Importar", pt: "Importar"), "/campus/imports")
    static let rooms = Link(Phrase(en: "Rooms", es: "Salas", pt: "Salas"), "/campus/rooms")
    static let door = Link(Phrase(en: "Door", es: "Acceso", pt: "Portaria"), "/campus/door")
    static let attendance = Link(
        Phrase(en: "Attendance", es: "Asistencia", pt: "Presença"), "/campus/office/attendance")
    static let audit = Link(Words.audit, "/campus/audit")

    static let memberTabs = [home, visits, meetings, health, pass, notices, alerts, data]

    /// An officer's page of one person's health.
    static func record(of person: Int) -> String { "/campus/office/people/\(person)" }

    /// An officer's list of one case's contacts.
    static func contacts(of case: Int) -> String { "/campus/office/cases/\(`case`)/contacts" }
}

extension Account {
    /// For every page but a member's own.
    var staffTabs: [Link] {
        let sections: [(Link, Access)] = [
            (Places.office, .officers), (Places.cases, .officers), (Places.results, .officers),
            (Places.contacts, .officers), (Places.calls, .officers), (Places.dashboard, .observers),
            (Places.people, .registrars), (Places.imports, .registrars), (Places.profiles, .officers),
            (Places.attendance, .officers), (Places.rooms, .roomKeepers), (Places.door, .doorStaff),
            (Places.audit, .auditors),
        ]
        return sections.filter { if case .roles(let roles) = $1 { roles.contains(where: holds) } else { false } }.map(
            \.0)
    }
}
