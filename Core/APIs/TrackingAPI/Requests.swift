import CercaText

/// Who someone is, to add them or to change what is known of them.
package struct Profile: Codable, Sendable {
    package var name: String
    /// Needed to add someone. After that, only an administrator can correct it, and only while they are pending.
    package var email: String?
    /// Left out, it stays as it was. An empty one removes it.
    package var phone: String?
    package var language: Language?

    package init(name: String, email: String? = nil, phone: String? = nil, language: Language? = nil) {
        self.name = name
        self.email = email
        self.phone = phone
        self.language = language
    }
}

package struct NetworkSettings: Codable, Sendable {
    package let name: String
    package let intervalSeconds: Int

    package init(name: String, intervalSeconds: Int) {
        self.name = name
        self.intervalSeconds = intervalSeconds
    }
}

package struct NewNetwork: Codable, Sendable {
    package let settings: NetworkSettings
    package let administrator: Profile

    package init(settings: NetworkSettings, administrator: Profile) {
        self.settings = settings
        self.administrator = administrator
    }
}

package struct ActivationRequest: Codable, Sendable {
    package let code: String
    /// For the new account of someone who has none. Someone who is signed in leaves it out.
    package let password: String?

    package init(code: String, password: String? = nil) {
        self.code = code
        self.password = password
    }
}

package struct SharingSwitch: Codable, Sendable {
    package let isOn: Bool

    package init(isOn: Bool) {
        self.isOn = isOn
    }
}
