import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

/// The rooms, as their managers keep them. Nothing here names a person.
package struct Rooms: Sendable {
    static let capacities = 0...100_000
    static let stayMinutes = 0...1440

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Adds a room, or with an id changes one. Stays that are under way keep the end that they were given.
    @discardableResult
    package func save(_ details: RoomDetails, as id: Room.ID? = nil, by actor: Actor) async throws -> Room {
        let (code, name, building) = (details.code.trimmed, details.name.trimmed, details.building.trimmed)
        try Mistake.checkLine(code, limit: 60, field: "code")
        try Mistake.checkLine(name, limit: 200, field: "name")
        try Mistake.checkLine(building, limit: 200, field: "building")
        let capacity = try Self.unlessZero(details.capacity, in: Self.capacities, field: "capacity")
        let limit = try Self.unlessZero(details.stayMinutes, in: Self.stayMinutes, field: "stayMinutes")
        let (opens, closes) = try Self.hours(of: details)
        return try await campus.database.write { transaction in
            try transaction.lock("rooms")
            let namesakes = try transaction.roomRecords(where: "code_key = \(code.folded)")
            guard namesakes.allSatisfy({ $0.id == id }) else {
                throw Mistake(RoomWords.codeTaken, field: "code", status: .conflict)
            }
            let insertion: SQL = """
                INSERT INTO rooms (code, code_key, name, building) VALUES (\(code), \(code.folded), '', '') RETURNING id
                """
            let saved: Int = try id ?? transaction.value(insertion)
            try transaction.execute(
                """
                UPDATE rooms SET code = \(code), code_key = \(code.folded), name = \(name), building = \(building),
                    capacity = \(capacity), opens = \(opens), closes = \(closes), stay_minutes = \(limit),
                    needs_screen_code = \(details.needsScreenCode ?? false), turns_away = \(details.turnsAway ?? false)
                WHERE id = \(saved)
                """)
            if id != nil { try transaction.noteChangeOfEverything() }
            try campus.audit.record(RoomWords.didSave, by: actor.name, about: code, in: transaction)
            return try transaction.roomRecord(saved).room
        }
    }

    /// Only a room that no stay or class refers to.
    package func remove(_ id: Room.ID, by actor: Actor) async throws {
        try await campus.database.write { transaction in
            try transaction.execute("SELECT 1 FROM rooms WHERE id = \(id) \(postgres: "FOR UPDATE")")
            let code = try transaction.roomRecord(id).room.code
            let removed = try transaction.execute(
                """
                DELETE FROM rooms WHERE id = \(id) AND NOT EXISTS (SELECT 1 FROM stays WHERE room_id = \(id))
                    AND NOT EXISTS (SELECT 1 FROM lessons WHERE room_id = \(id))
                """)
            guard removed == 1 else { throw Mistake(RoomWords.inUse, status: .conflict) }
            try campus.audit.record(RoomWords.didRemove, by: actor.name, about: code, in: transaction)
        }
    }

    package func room(_ id: Room.ID) async throws -> Room {
        try await campus.database.read { try $0.roomRecord(id).room }
    }

    package func all() async throws -> [Room] {
        try await campus.database.read { try $0.roomRecords(where: "TRUE").map(\.room) }
    }

    /// One more than a page, if there is more.
    func window(_ listing: Listing) async throws -> [Room] {
        try await campus.database.read { transaction in
            listing.window(of: try transaction.roomRecords(where: "TRUE").map(\.room).filter(listing.matches))
        }
    }

    func list(_ listing: Listing) async throws -> RoomList {
        let rooms = try await window(listing)
        return RoomList(rooms: Array(rooms.prefix(listing.size)), hasMore: rooms.count > listing.size)
    }

    /// How many are checked in now.
    package func occupancy() async throws -> [BuildingOccupancy] {
        try await campus.database.read { transaction in
            let buildings = Dictionary(grouping: try occupancy(where: "TRUE", in: transaction), by: \.room.building)
            return buildings.sorted { $0.key < $1.key }.map { BuildingOccupancy(name: $0.key, rooms: $0.value) }
        }
    }

    package func occupancy(of id: Room.ID) async throws -> RoomOccupancy {
        let found = try await campus.database.read { try occupancy(where: "id = \(id)", in: $0) }
        guard let room = found.first else { throw Mistake.notFound }
        return room
    }

    private func occupancy(where condition: SQL, in transaction: Transaction) throws -> [RoomOccupancy] {
        let (now, place) = (campus.now, campus.time)
        return try transaction.headCounts(where: condition, at: now).map { record, people in
            RoomOccupancy(
                room: record.room, people: people, isOpen: record.isOpen(at: now, in: place),
                flag: record.flag(for: people, at: now, in: place))
        }
    }

    private static func unlessZero(_ number: Int?, in range: ClosedRange<Int>, field: String) throws -> Int? {
        guard let number, number != 0 else { return nil }
        guard range.contains(number) else { throw Mistake(StayRefusals.wholeNumber(in: range), field: field) }
        return number
    }

    private static func hours(of details: RoomDetails) throws -> (opens: Int?, closes: Int?) {
        func minutes(_ text: String?, field: String) throws -> Int {
            guard let minutes = text.flatMap(OpeningHours.minutes) else {
                throw Mistake(RoomWords.badHours, field: field)
            }
            return minutes % (24 * 60)
        }
        guard details.opens != nil || details.closes != nil else { return (nil, nil) }
        return try (minutes(details.opens, field: "opens"), minutes(details.closes, field: "closes"))
    }
}

extension Listing {
    func matches(room: Room) -> Bool { matches(room.code, room.name, room.building) }
}
