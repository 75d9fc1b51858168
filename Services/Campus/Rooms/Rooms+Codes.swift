import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaStorage

extension Rooms {
    /// How long a screen's code is taken after it has changed, which leaves time to sign in.
    static let screenGrace = Duration.minutes(3)
    /// How long a check-in with a screen's code may wait for signal.
    static let screenDelay = Duration.hours(6)

    package func posterCode(of id: Room.ID) async throws -> TypedCode {
        try await campus.database.read { posterCode(of: try $0.roomRecord(id)) }
    }

    /// What the room's screen shows now.
    package func screenCode(of id: Room.ID) async throws -> TypedCode {
        try await campus.database.read { screenCodes(of: try $0.roomRecord(id)).code(at: campus.now) }
    }

    /// The old poster's code stops working at once.
    package func replacePoster(of id: Room.ID, by actor: Actor) async throws {
        try await campus.database.write { transaction in
            let code = try transaction.roomRecord(id).room.code
            try transaction.execute("UPDATE rooms SET edition = edition + 1 WHERE id = \(id)")
            try campus.audit.record(RoomWords.didReplace, by: actor.name, about: code, in: transaction)
        }
    }

    /// Of a building's rooms that take posters.
    func posterCodes(in building: String) async throws -> [(room: Room, code: TypedCode)] {
        try await campus.database.read { transaction in
            try transaction.roomRecords(where: "building = \(building) AND NOT needs_screen_code").map {
                ($0.room, posterCode(of: $0))
            }
        }
    }

    /// The room that a code stood for at that time, and what showed it.
    func room(showing code: TypedCode, at time: Instant, in transaction: Transaction) throws
        -> (RoomRecord, Stay.Source)?
    {
        guard let record = try transaction.roomRecords(where: "id = \(code.number)").first else { return nil }
        if code == posterCode(of: record) { return (record, .poster) }
        guard campus.now - time <= Self.screenDelay, screenCodes(of: record).takes(code, at: time) else { return nil }
        return (record, .screen)
    }

    private func posterCode(of record: RoomRecord) -> TypedCode {
        TypedCode(record.id, purpose: "poster \(record.edition)", secret: campus.secret)
    }

    private func screenCodes(of record: RoomRecord) -> RotatingCode {
        RotatingCode(number: record.id, purpose: "screen", grace: Self.screenGrace, secret: campus.secret)
    }
}
