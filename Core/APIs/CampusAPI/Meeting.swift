import CercaBase

/// An encounter, as a member who recorded it or showed their code for it sees it.
package struct Meeting: Codable, Equatable, Identifiable, Sendable {
    package let id: Int
    /// The other's name if a code was scanned, and otherwise just what was typed.
    package let person: String
    package let start: Instant
    package let end: Instant
    package let metres: Double?
    package let isScanned: Bool
    /// Only whoever recorded it may remove it.
    package let isOwn: Bool

    package init(id: Int, person: String, start: Instant, end: Instant, metres: Double?, isScanned: Bool, isOwn: Bool) {
        self.id = id
        self.person = person
        self.start = start
        self.end = end
        self.metres = metres
        self.isScanned = isScanned
        self.isOwn = isOwn
    }
}

package struct MeetingList: Codable, Sendable {
    /// The latest first.
    package let encounters: [Meeting]
    package let hasMore: Bool

    package init(encounters: [Meeting], hasMore: Bool) {
        self.encounters = encounters
        self.hasMore = hasMore
    }
}

package struct ScannedMeeting: Codable, Sendable {
    /// As typed, or the whole address in the QR code.
    package var code: String
    package var minutes: Int
    package var metres: Double?
    /// True if the minutes are still to come, and not just past.
    package var isStarting: Bool?

    package init(code: String, minutes: Int, metres: Double? = nil, isStarting: Bool? = nil) {
        self.code = code
        self.minutes = minutes
        self.metres = metres
        self.isStarting = isStarting
    }
}

package struct WrittenMeeting: Codable, Sendable {
    /// An enrolment number, CAS id or mail address; or, with a phone, the name of someone from outside.
    package var person: String
    package var phone: String?
    package var start: Instant
    package var minutes: Int
    package var metres: Double?

    package init(person: String, phone: String? = nil, start: Instant, minutes: Int, metres: Double? = nil) {
        self.person = person
        self.phone = phone
        self.start = start
        self.minutes = minutes
        self.metres = metres
    }
}

/// Whose code was scanned.
package struct CodeOwner: Codable, Sendable {
    package let name: String

    package init(name: String) {
        self.name = name
    }
}
