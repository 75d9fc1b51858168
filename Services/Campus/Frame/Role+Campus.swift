import CercaAccounts
import CercaText

extension Role {
    package static let campusMember = Role(
        "member", in: "campus", title: Phrase(en: "Campus member", es: "Miembro del campus", pt: "Membro do campus"),
        home: Places.home, isForEveryone: true)
    package static let roomManager = Role(
        "room-manager", in: "campus", title: Phrase(en: "Room manager", es: "Gestión de salas", pt: "Gestão de salas"),
        home: Places.rooms)
    package static let doorStaff = Role(
        "door-staff", in: "campus", title: Phrase(en: "Door staff", es: "Personal de acceso", pt: "Equipe de portaria"),
        home: Places.door)
    package static let healthOfficer = Role(
        "health-officer", in: "campus",
        title: Phrase(en: "Health officer", es: "Personal de salud del campus", pt: "Agente de saúde do campus"),
        home: Places.office)
    package static let campusAuditor = Role(
        "auditor", in: "campus",
        title: Phrase(en: "Campus auditor", es: "Auditoría del campus", pt: "Auditoria do campus"),
        home: Places.audit)
    package static let campusAdministrator = Role(
        "administrator", in: "campus",
        title: Phrase(en: "Campus administrator", es: "Administración del campus", pt: "Administração do campus"),
        home: Places.people, administers: true)
}

// A route's first word after `campus/` or `campus/api/` says who may call it.
extension Access {
    /// The home page, `me`, and the addresses in QR codes.
    static let members = Access.roles([.campusMember])
    /// `rooms`.
    static let roomKeepers = Access.roles([.roomManager, .campusAdministrator])
    /// `door`.
    static let doorStaff = Access.roles([.doorStaff])
    /// `office`.
    static let officers = Access.roles([.healthOfficer])
    /// `dashboard`.
    static let observers = Access.roles([.healthOfficer, .roomManager, .campusAuditor])
    /// `people` and `imports`.
    static let registrars = Access.roles([.healthOfficer, .campusAdministrator])
    /// `audit`.
    static let auditors = Access.roles([.campusAuditor])
}
