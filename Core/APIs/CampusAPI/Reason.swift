import CercaBase

/// One thing that put someone near a case. Only the health office sees it.
package struct Reason: Codable, Hashable, Sendable {
    /// The strongest evidence first.
    package enum Kind: String, Codable, CaseIterable, Sendable {
        /// They live together.
        case residence
        /// A recorded meeting.
        case encounter
        /// Both checked in to one room.
        case room
        /// The timetable puts one or both of them in that room.
        case lesson = "class"
    }

    package let kind: Kind
    /// The room, the course or the residence. It is empty for an encounter.
    package let place: String
    package let first: Instant
    package let last: Instant
    /// Time together between those two. It is 0 for a residence.
    package let seconds: Int
    /// The least distance that was given.
    package let metres: Double?
    /// Whether it rests on a stay whose end was estimated.
    package let isEstimated: Bool

    package init(
        kind: Kind, place: String, first: Instant, last: Instant, seconds: Int, metres: Double?, isEstimated: Bool
    ) {
        self.kind = kind
        self.place = place
        self.first = first
        self.last = last
        self.seconds = seconds
        self.metres = metres
        self.isEstimated = isEstimated
    }
}
