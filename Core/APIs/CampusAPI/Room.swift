import CercaBase

/// A place that people check in to.
package struct Room: Codable, Equatable, Identifiable, Sendable {
    package let id: Int
    /// What timetables call it. It is no secret, and checks nobody in.
    package let code: String
    package let name: String
    package let building: String
    package let capacity: Int?
    /// As `HH:MM` on the campus's clocks. With no hours a room is always open.
    package let opens: String?
    package let closes: String?
    /// How long a stay lasts if nothing ends it sooner. With nil it is the campus's usual limit.
    package let stayMinutes: Int?
    /// It takes only the rotating code of its screen: no poster, and no visit that is added by hand.
    package let needsScreenCode: Bool
    /// When closed or full it refuses check-ins, where other rooms warn and record them.
    package let turnsAway: Bool

    package init(id: Int, _ details: RoomDetails) {
        self.id = id
        code = details.code
        name = details.name
        building = details.building
        capacity = details.capacity == 0 ? nil : details.capacity
        opens = details.opens
        closes = details.closes
        stayMinutes = details.stayMinutes == 0 ? nil : details.stayMinutes
        needsScreenCode = details.needsScreenCode ?? false
        turnsAway = details.turnsAway ?? false
    }
}

/// What a manager says of a room. A number that is zero is unset.
package struct RoomDetails: Codable, Sendable {
    package var code: String
    package var name: String
    package var building: String
    package var capacity: Int?
    package var opens: String?
    package var closes: String?
    package var stayMinutes: Int?
    package var needsScreenCode: Bool?
    package var turnsAway: Bool?

    package init(
        code: String, name: String, building: String, capacity: Int? = nil, opens: String? = nil,
        closes: String? = nil, stayMinutes: Int? = nil, needsScreenCode: Bool? = nil, turnsAway: Bool? = nil
    ) {
        self.code = code
        self.name = name
        self.building = building
        self.capacity = capacity
        self.opens = opens
        self.closes = closes
        self.stayMinutes = stayMinutes
        self.needsScreenCode = needsScreenCode
        self.turnsAway = turnsAway
    }
}

package struct RoomList: Codable, Sendable {
    package let rooms: [Room]
    package let hasMore: Bool

    package init(rooms: [Room], hasMore: Bool) {
        self.rooms = rooms
        self.hasMore = hasMore
    }
}

/// What a poster or a screen shows.
package struct ShownCode: Codable, Equatable, Sendable {
    /// For typing.
    package let code: String
    /// For the QR code.
    package let url: String
    /// When to ask for the next one. A poster has none.
    package let changesAt: Instant?

    package init(code: String, url: String, changesAt: Instant?) {
        self.code = code
        self.url = url
        self.changesAt = changesAt
    }
}
