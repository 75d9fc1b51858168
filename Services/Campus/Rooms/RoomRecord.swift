import CercaBase
import CercaCampusAPI
import CercaLocalTime
import CercaPages
import CercaStorage

/// A room, with what only the service knows of it.
struct RoomRecord: Sendable {
    /// What it is read from, beside `room_id`.
    static let columns: SQL = """
        rooms.code, rooms.name, building, capacity, opens, closes, stay_minutes, needs_screen_code, turns_away, edition
        """

    let room: Room
    let hours: OpeningHours?
    /// How many times its poster has been replaced. Its codes are derived from this, so a new row needs none stored.
    let edition: Int

    init(_ row: Row) throws {
        let (opens, closes): (Int?, Int?) = try (row.get("opens"), row.get("closes"))
        hours = OpeningHours(opens: opens, closes: closes)
        edition = try row.get("edition")
        var details = try RoomDetails(code: row.get("code"), name: row.get("name"), building: row.get("building"))
        if hours != nil {
            (details.opens, details.closes) = (OpeningHours.text(of: opens ?? 0), OpeningHours.text(of: closes ?? 0))
        }
        details.capacity = try row.get("capacity", as: Int?.self)
        details.stayMinutes = try row.get("stay_minutes", as: Int?.self)
        details.needsScreenCode = try row.get("needs_screen_code", as: Bool.self)
        details.turnsAway = try row.get("turns_away", as: Bool.self)
        room = Room(id: try row.get("room_id"), details)
    }

    var id: Room.ID { room.id }

    func isOpen(at instant: Instant, in place: LocalTime) -> Bool { hours?.isOpen(at: instant, in: place) ?? true }

    /// What is odd about that many people being in it.
    func flag(for people: Int, at instant: Instant, in place: LocalTime) -> RoomFlag? {
        if people > 0, !isOpen(at: instant, in: place) { return .closed }
        guard let capacity = room.capacity, people > capacity else { return nil }
        return people - capacity > capacity ? .impossible : .full
    }
}

extension Transaction {
    /// By building and name.
    func roomRecords(where condition: SQL) throws -> [RoomRecord] {
        try rows(
            "SELECT id AS room_id, \(RoomRecord.columns) FROM rooms WHERE \(condition) ORDER BY building, name, id"
        )
        .map(RoomRecord.init)
    }

    func roomRecord(_ id: Room.ID) throws -> RoomRecord {
        guard let record = try roomRecords(where: "id = \(id)").first else { throw Mistake.notFound }
        return record
    }

    func headCount(of room: Room.ID, at instant: Instant) throws -> Int {
        try value("SELECT count(*) FROM stays WHERE room_id = \(room) AND \(Self.underWay(at: instant))")
    }

    /// Of the rooms that meet the condition.
    func headCounts(where condition: SQL, at instant: Instant) throws -> [(record: RoomRecord, people: Int)] {
        try rows(
            """
            SELECT id AS room_id, \(RoomRecord.columns),
                (SELECT count(*) FROM stays WHERE room_id = rooms.id AND \(Self.underWay(at: instant))) AS present
            FROM rooms WHERE \(condition) ORDER BY building, name, id
            """
        ).map { try (RoomRecord($0), $0.get("present")) }
    }

    private static func underWay(at instant: Instant) -> SQL {
        "ended_at > \(instant) AND ended_at <= \(instant + Stays.longest) AND started_at <= \(instant)"
    }
}
