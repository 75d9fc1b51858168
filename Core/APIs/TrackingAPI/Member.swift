import CercaText

/// A closed group of people. Nothing crosses from one to another.
package struct Network: Hashable, Codable, Sendable {
    package let id: Int
    package let name: String
    /// How often its members' devices should report.
    package let intervalSeconds: Int

    package init(id: Int, name: String, intervalSeconds: Int) {
        self.id = id
        self.name = name
        self.intervalSeconds = intervalSeconds
    }
}

/// Someone's place in a network. Administrators are members too.
package struct Member: Hashable, Codable, Sendable {
    package enum Sharing: String, Codable, CaseIterable, Sendable {
        /// They have not chosen, and no device has been set up.
        case unset
        case on
        /// Their own choice, which only they can undo.
        case off
    }

    package let id: Int
    package let networkID: Int
    package let name: String
    package let email: String
    package let phone: String?
    /// For their mail and notifications.
    package let language: Language
    package let isAdministrator: Bool
    /// True until they have entered the code that was mailed to them.
    package let isPending: Bool
    package let sharing: Sharing

    package init(
        id: Int, networkID: Int, name: String, email: String, phone: String?, language: Language,
        isAdministrator: Bool, isPending: Bool, sharing: Sharing
    ) {
        self.id = id
        self.networkID = networkID
        self.name = name
        self.email = email
        self.phone = phone
        self.language = language
        self.isAdministrator = isAdministrator
        self.isPending = isPending
        self.sharing = sharing
    }
}

/// Who is calling, and their network. An account is in one network at a time.
package struct Membership: Hashable, Codable, Sendable {
    package let member: Member
    package let network: Network

    package init(member: Member, network: Network) {
        self.member = member
        self.network = network
    }
}
