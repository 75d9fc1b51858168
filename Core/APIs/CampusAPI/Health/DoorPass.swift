import CercaBase

/// What a member shows at a door. It holds no status: the door asks the service.
package struct DoorPass: Codable, Sendable {
    package let code: String
    /// For a QR code.
    package let url: String
    package let expiresAt: Instant
    /// What a door would be told now.
    package let isAllowed: Bool

    package init(code: String, url: String, expiresAt: Instant, isAllowed: Bool) {
        self.code = code
        self.url = url
        self.expiresAt = expiresAt
        self.isAllowed = isAllowed
    }
}

package struct DoorQuestion: Codable, Sendable {
    package let code: String

    package init(code: String) {
        self.code = code
    }
}

/// All that door staff learn.
package struct DoorAnswer: Codable, Equatable, Sendable {
    package let name: String
    package let isAllowed: Bool

    package init(name: String, isAllowed: Bool) {
        self.name = name
        self.isAllowed = isAllowed
    }
}
