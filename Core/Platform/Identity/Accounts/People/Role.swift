import CercaPages
import CercaText

/// What someone may do in one service.
package struct Role: Codable, Identifiable, Sendable {
    /// Manages every account and every role, and reads the mail that waits.
    package static let owner = Role(
        "administrator", in: "accounts",
        title: Phrase(en: "Accounts administrator", es: "Administración de cuentas", pt: "Administração de contas"),
        home: Link(Phrase(en: "People", es: "Personas", pt: "Pessoas"), "/account/people"), administers: true)

    package let service: String
    package let name: String
    package let title: Phrase
    /// Where its holders work.
    package let home: Link
    /// Whether its holders may grant and revoke the service's roles.
    package let administers: Bool
    /// Whether single sign-on gives it to all who come, unless the operator's rules say otherwise.
    package let isForEveryone: Bool?

    package init(
        _ name: String, in service: String, title: Phrase, home: Link, administers: Bool = false,
        isForEveryone: Bool? = nil
    ) {
        self.isForEveryone = isForEveryone
        self.service = service
        self.name = name
        self.title = title
        self.home = home
        self.administers = administers
    }

    package var id: String { "\(service):\(name)" }
}
