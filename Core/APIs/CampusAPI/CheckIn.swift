import CercaBase

package struct CheckIn: Codable, Sendable {
    /// As typed, or the whole address in the QR code.
    package var code: String
    /// When it was made, if it had to wait for signal.
    package var at: Instant?
    /// What the same clock shows as it is sent, by which `at` is put right.
    package var sentAt: Instant?

    package init(code: String, at: Instant? = nil, sentAt: Instant? = nil) {
        self.code = code
        self.at = at
        self.sentAt = sentAt
    }
}

/// Its times are as a check-in's.
package struct CheckOut: Codable, Sendable {
    package var at: Instant?
    package var sentAt: Instant?

    package init(at: Instant? = nil, sentAt: Instant? = nil) {
        self.at = at
        self.sentAt = sentAt
    }
}

/// What someone should know before they confirm a check-in.
package struct Doorway: Codable, Sendable {
    package let room: Room
    /// What their stay would be marked with.
    package let flag: RoomFlag?
    package let standing: Standing

    package init(room: Room, flag: RoomFlag?, standing: Standing) {
        self.room = room
        self.flag = flag
        self.standing = standing
    }
}

package struct Arrival: Codable, Sendable {
    package let stay: Stay
    /// They were already checked in there.
    package let isRepeat: Bool
    /// Someone who should be at home is recorded all the same, and should be reminded.
    package let standing: Standing

    package init(stay: Stay, isRepeat: Bool, standing: Standing) {
        self.stay = stay
        self.isRepeat = isRepeat
        self.standing = standing
    }
}

package struct ForgottenVisit: Codable, Sendable {
    package var room: Room.ID
    package var start: Instant
    package var end: Instant

    package init(room: Room.ID, start: Instant, end: Instant) {
        self.room = room
        self.start = start
        self.end = end
    }
}

/// A time that is nil is left as it is.
package struct StayCorrection: Codable, Sendable {
    package var start: Instant?
    package var end: Instant?

    package init(start: Instant? = nil, end: Instant? = nil) {
        self.start = start
        self.end = end
    }
}

package struct GuestDetails: Codable, Sendable {
    package var name: String
    package var phone: String

    package init(name: String, phone: String) {
        self.name = name
        self.phone = phone
    }
}
