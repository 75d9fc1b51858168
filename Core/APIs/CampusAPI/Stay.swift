import CercaBase

/// One person's time in one room.
package struct Stay: Codable, Equatable, Identifiable, Sendable {
    package enum Ending: String, Codable, CaseIterable, Sendable {
        case checkOut = "check-out"
        /// Written by the member, or in an imported file.
        case given
        /// By their next check-in.
        case next
        case limit, closing

        package var isEstimate: Bool { self != .checkOut && self != .given }
    }

    package enum Source: String, Codable, CaseIterable, Sendable {
        case poster, screen, hand, guest
        case imported = "import"
    }

    package struct Guest: Codable, Equatable, Identifiable, Sendable {
        package let id: Person.ID
        package let name: String
        package let phone: String

        package init(id: Person.ID, name: String, phone: String) {
            self.id = id
            self.name = name
            self.phone = phone
        }
    }

    package let id: Int
    package let room: Room
    package let start: Instant
    /// Until the stay is over, when it will end by itself.
    package let end: Instant
    package let isOver: Bool
    package let isEstimated: Bool
    package let ending: Ending
    package let source: Source
    package let flag: RoomFlag?
    package let guests: [Guest]

    package init(
        id: Int, room: Room, start: Instant, end: Instant, isOver: Bool, ending: Ending, source: Source,
        flag: RoomFlag?, guests: [Guest]
    ) {
        self.id = id
        self.room = room
        self.start = start
        self.end = end
        self.isOver = isOver
        isEstimated = ending.isEstimate
        self.ending = ending
        self.source = source
        self.flag = flag
        self.guests = guests
    }
}

package struct StayList: Codable, Sendable {
    /// The latest first.
    package let stays: [Stay]
    package let hasMore: Bool

    package init(stays: [Stay], hasMore: Bool) {
        self.stays = stays
        self.hasMore = hasMore
    }
}

/// The reply of a call that may find no stay.
package struct FoundStay: Codable, Sendable {
    package let stay: Stay?

    package init(_ stay: Stay?) {
        self.stay = stay
    }
}
