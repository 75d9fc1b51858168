import CercaBase

/// Something that a network's administrators should know of a member.
package struct Alert: Hashable, Codable, Sendable {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case arrival, departure, silence, sos
    }

    package let id: Int
    package let kind: Kind
    package let member: Int
    package let name: String
    /// When it happened, which for a silence is when the member was last heard.
    package let time: Instant
    /// The service learned of it long afterwards.
    package let isLate: Bool
    /// The name of the place arrived at or left.
    package let place: String?
    /// Where an SOS came from, if that is known.
    package let spot: Spot?
    package let note: String?
    /// When a silence ended, or an SOS was acknowledged.
    package let endedAt: Instant?
    package let acknowledgedBy: String?

    package init(
        id: Int, kind: Kind, member: Int, name: String, time: Instant, isLate: Bool, place: String?, spot: Spot?,
        note: String?, endedAt: Instant?, acknowledgedBy: String?
    ) {
        self.id = id
        self.kind = kind
        self.member = member
        self.name = name
        self.time = time
        self.isLate = isLate
        self.place = place
        self.spot = spot
        self.note = note
        self.endedAt = endedAt
        self.acknowledgedBy = acknowledgedBy
    }
}

package struct AlertSettings: Hashable, Codable, Sendable {
    /// How long a member who is sharing may go unheard. 0 raises no such alert.
    package let silenceMinutes: Int

    package init(silenceMinutes: Int) {
        self.silenceMinutes = silenceMinutes
    }
}
