import CercaAccounts
import CercaPages
import CercaText

extension Role {
    package static let healthStaff = Role(
        "staff", in: ExposureService.name,
        title: Phrase(en: "Health staff", es: "Personal de salud", pt: "Equipe de saúde"), home: console)
    package static let healthAdministrator = Role(
        "administrator", in: ExposureService.name,
        title: Phrase(
            en: "Health console administrator", es: "Administración de la consola de salud",
            pt: "Administração do console de saúde"),
        home: console, administers: true)

    private static let console = Link(ConsoleFrame.title, ConsoleFrame.path)
}

extension Access {
    static let healthStaff = Access.roles([.healthStaff, .healthAdministrator])
    static let healthAdministrators = Access.roles([.healthAdministrator])
}
