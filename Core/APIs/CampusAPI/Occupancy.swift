/// What is odd about being in a room.
package enum RoomFlag: String, Codable, CaseIterable, Sendable {
    /// Outside its hours.
    case closed
    /// More people than its capacity.
    case full
    /// More than twice its capacity, which suggests that a picture of its code is going round.
    case impossible
}

package struct RoomOccupancy: Codable, Equatable, Sendable {
    package let room: Room
    package let people: Int
    package let isOpen: Bool
    package let flag: RoomFlag?

    package init(room: Room, people: Int, isOpen: Bool, flag: RoomFlag?) {
        self.room = room
        self.people = people
        self.isOpen = isOpen
        self.flag = flag
    }
}

package struct BuildingOccupancy: Codable, Equatable, Sendable {
    package let name: String
    package let people: Int
    /// Of those of its rooms that have one.
    package let capacity: Int?
    package let rooms: [RoomOccupancy]

    package init(name: String, rooms: [RoomOccupancy]) {
        let capacities = rooms.compactMap(\.room.capacity)
        self.name = name
        people = rooms.reduce(0) { $0 + $1.people }
        capacity = capacities.isEmpty ? nil : capacities.reduce(0, +)
        self.rooms = rooms
    }
}
