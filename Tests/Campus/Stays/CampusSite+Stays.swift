import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage

extension CampusSite {
    var stayRules: Stays { Stays(campus) }

    /// A new room, and its poster's code.
    func postedRoom(_ code: String, _ change: (inout RoomDetails) -> Void = { _ in }) async throws -> (
        id: Room.ID, poster: String
    ) {
        var details = RoomDetails(code: code, name: "Room \(code)", building: "Science")
        change(&details)
        let room = try await Rooms(campus).save(details, by: .operatorShell)
        return (room.id, try await Rooms(campus).posterCode(of: room.id).description)
    }

    func enrolled(_ enrolment: String) async throws -> Person.ID {
        try await person(PersonDetails(name: "Student \(enrolment)", enrolment: enrolment)).id
    }

    /// Each stay in order, as its room, its minutes since `origin` and its ending.
    func itinerary(of person: Person.ID, since origin: Instant) async throws -> [String] {
        try await stayRules.all(of: person).reversed().map { stay in
            let minutes = [stay.start, stay.end].map { Int(($0 - origin) / .minutes(1)) }
            return "\(stay.room.code) \(minutes[0])-\(minutes[1]) \(stay.ending.rawValue)"
        }
    }

    func rowCount(of source: SQL) async throws -> Int {
        try await campus.database.read { try $0.value("SELECT count(*) FROM \(source)") }
    }
}
