import CercaText

/// Someone on campus, whether or not they have an account.
package struct Person: Codable, Equatable, Identifiable, Sendable {
    package let id: Int
    package let name: String
    package let enrolment: String?
    package let casID: String?
    package let email: String?
    package let phone: String?
    package let unit: String?
    /// A guest is known only by what their host wrote, and must be phoned.
    package let isGuest: Bool
    package let hasAccount: Bool
    package let hasConsented: Bool
    /// For their mail. It is nil until they sign in.
    package let language: Language?

    package init(
        id: Int, name: String, enrolment: String?, casID: String?, email: String?, phone: String?, unit: String?,
        isGuest: Bool, hasAccount: Bool, hasConsented: Bool, language: Language?
    ) {
        self.id = id
        self.name = name
        self.enrolment = enrolment
        self.casID = casID
        self.email = email
        self.phone = phone
        self.unit = unit
        self.isGuest = isGuest
        self.hasAccount = hasAccount
        self.hasConsented = hasConsented
        self.language = language
    }
}
