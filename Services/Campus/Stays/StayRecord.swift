import CercaBase
import CercaCampusAPI
import CercaStorage

/// A row of `stays`, with its room.
struct StayRecord {
    var id = 0
    var person: Person.ID
    let room: RoomRecord
    var start: Instant
    var end: Instant
    var ending: Stay.Ending
    var source: Stay.Source
    var flag: RoomFlag?
    /// The latest scan, if there was more than one.
    var rescannedAt: Instant?
    var hasGuests = false
    /// For a guest's stay, the one that it follows.
    var hostStay: Int?

    func covers(_ time: Instant) -> Bool { start <= time && time < end }

    /// Nothing has said when it ended.
    var runsOut: Bool { ending == .limit || ending == .closing }
}

extension StayRecord {
    fileprivate init(_ row: Row) throws {
        try self.init(
            id: row.get("id"), person: row.get("person_id"), room: RoomRecord(row), start: row.get("started_at"),
            end: row.get("ended_at"), ending: Stay.Ending(rawValue: row.get("ending")) ?? .given,
            source: Stay.Source(rawValue: row.get("source")) ?? .imported)
        flag = try row.get("flag", as: String?.self).flatMap(RoomFlag.init)
        rescannedAt = try row.get("rescanned_at", as: Instant?.self)
        hasGuests = try row.get("has_guests")
        hostStay = try row.get("host_stay_id", as: Int?.self)
    }
}

extension Transaction {
    /// The condition may end with an order and a limit.
    func stayRecords(where condition: SQL) throws -> [StayRecord] {
        try rows(
            """
            SELECT stays.*, \(RoomRecord.columns),
                EXISTS (SELECT 1 FROM stays AS guests WHERE guests.host_stay_id = stays.id) AS has_guests
            FROM stays JOIN rooms ON rooms.id = stays.room_id WHERE \(condition)
            """
        ).map(StayRecord.init)
    }

    func stay(_ record: StayRecord, at now: Instant) throws -> Stay {
        Stay(
            id: record.id, room: record.room.room, start: record.start, end: record.end, isOver: record.end <= now,
            ending: record.ending, source: record.source, flag: record.flag, guests: try guests(of: record))
    }

    func guests(of record: StayRecord) throws -> [Stay.Guest] {
        guard record.hasGuests else { return [] }
        return try people(where: "id IN (SELECT person_id FROM stays WHERE host_stay_id = \(record.id)) ORDER BY id")
            .map { Stay.Guest(id: $0.id, name: $0.name, phone: $0.phone ?? "") }
    }

    /// It takes the place of an imported stay of no length at that same moment.
    func insertStay(_ stay: StayRecord, at now: Instant) throws -> StayRecord {
        var saved = stay
        saved.id = try value(
            """
            INSERT INTO stays (
                person_id, room_id, started_at, ended_at, is_estimated, ending, source, flag, host_stay_id, kept_from)
            VALUES (
                \(stay.person), \(stay.room.id), \(stay.start), \(stay.end), \(stay.ending.isEstimate),
                \(stay.ending.rawValue), \(stay.source.rawValue), \(stay.flag?.rawValue), \(stay.hostStay), \(now))
            ON CONFLICT (person_id, started_at, room_id) DO UPDATE SET ended_at = excluded.ended_at,
                is_estimated = excluded.is_estimated, ending = excluded.ending, source = excluded.source
            RETURNING id
            """)
        try noteChange(of: stay.person, in: stay.room.id, since: stay.start)
        return saved
    }

    /// Its guests come and go with it.
    func updateStay(_ stay: StayRecord, movedFrom oldStart: Instant? = nil) throws {
        let changed: [Person.ID] = try values(
            """
            UPDATE stays SET started_at = \(stay.start), ended_at = \(stay.end), is_estimated = \(stay.ending.isEstimate),
                ending = \(stay.ending.rawValue), rescanned_at = \(stay.rescannedAt),
                flag = CASE WHEN id = \(stay.id) THEN \(stay.flag?.rawValue) ELSE flag END
            WHERE \(Self.party(of: stay)) RETURNING person_id
            """)
        let since = min(stay.start, oldStart ?? stay.start)
        for person in changed { try noteChange(of: person, in: stay.room.id, since: since) }
    }

    func deleteStay(_ stay: StayRecord) throws {
        let gone: [Person.ID] = try values(
            "SELECT person_id FROM stays WHERE \(Self.party(of: stay))")
        try execute("DELETE FROM stays WHERE host_stay_id = \(stay.id)")
        try execute("DELETE FROM stays WHERE id = \(stay.id)")
        for person in gone { try noteChange(of: person, in: stay.room.id, since: stay.start) }
    }

    private static func party(of stay: StayRecord) -> SQL {
        stay.hasGuests ? "id = \(stay.id) OR host_stay_id = \(stay.id)" : "id = \(stay.id)"
    }
}
