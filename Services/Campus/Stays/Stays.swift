import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

/// Checking in and out. Each call locks only the person whom it is about.
package struct Stays: Sendable {
    package static let usualLimit = Duration.hours(2)
    static let longest = Duration.days(1)
    /// How long a check-in or check-out may wait for signal.
    static let longestWait = Duration.days(7)
    /// Of each kind of record that a member writes by hand.
    static let dailyLimit = 100

    let campus: Campus
    /// For rooms that have none of their own.
    private let limit: Duration

    package init(_ campus: Campus, limit: Duration = usualLimit) {
        self.campus = campus
        self.limit = limit
    }

    /// The room that a code is of. It records no stay.
    package func doorway(_ code: String, for person: Person.ID) async throws -> Doorway {
        try await campus.redeem(code, by: person) { code, transaction in
            let now = campus.now
            guard let (room, source) = try Rooms(campus).room(showing: code, at: now, in: transaction) else {
                return nil
            }
            let current = try currentRecord(of: person, in: transaction)
            let isInside = current?.room.id == room.id
            let flag = isInside ? current?.flag : try admit(to: room, at: now, by: source, in: transaction)
            return Doorway(room: room.room, flag: flag, standing: try standing(of: person, in: transaction))
        }
    }

    @discardableResult
    package func checkIn(_ person: Person.ID, _ request: CheckIn) async throws -> Arrival {
        let given = try trueTime(request.at, sentAt: request.sentAt)
        return try await campus.redeem(request.code, by: person) { code, transaction in
            let time = given ?? campus.now
            guard let (room, source) = try Rooms(campus).room(showing: code, at: time, in: transaction) else {
                return nil
            }
            try requireCode(of: room, from: source)
            let itinerary = Itinerary(rules: self, person: person, transaction: transaction)
            let (record, isRepeat) = try itinerary.arrive(in: room, at: time, by: source)
            return Arrival(
                stay: try transaction.stay(record, at: campus.now), isRepeat: isRepeat,
                standing: try standing(of: person, in: transaction))
        }
    }

    /// From wherever they were at the time. It gives nil if that was nowhere.
    @discardableResult
    package func checkOut(_ person: Person.ID, _ request: CheckOut = CheckOut()) async throws -> Stay? {
        let given = try trueTime(request.at, sentAt: request.sentAt)
        return try await changing(person) { try $0.leave(at: given ?? campus.now, mayBeEarly: given != nil) }
    }

    /// Changes someone's stays under their lock, and gives the one that `body` gives.
    func changing(_ person: Person.ID, _ body: @escaping @Sendable (Itinerary) throws -> StayRecord?) async throws
        -> Stay?
    {
        try await campus.database.write { transaction in
            try transaction.lockVisits(of: person)
            let record = try body(Itinerary(rules: self, person: person, transaction: transaction))
            return try record.map { try transaction.stay($0, at: campus.now) }
        }
    }

    /// The checks on every way into a room, for members and guests alike. It gives the flag for the new stay.
    func admit(to room: RoomRecord, at time: Instant, by source: Stay.Source, in transaction: Transaction) throws
        -> RoomFlag?
    {
        try requireCode(of: room, from: source)
        let others = room.room.capacity == nil ? 0 : try transaction.headCount(of: room.id, at: time)
        let flag = room.flag(for: others + 1, at: time, in: campus.time)
        if let flag, room.room.turnsAway { throw Mistake(flag == .closed ? StayRefusals.closed : StayRefusals.full) }
        return flag
    }

    /// When a stay ends if they do not check out.
    func expectedEnd(in room: RoomRecord, from time: Instant, before next: Instant?)
        -> (end: Instant, ending: Stay.Ending)
    {
        let length = min(room.room.stayMinutes.map(Duration.minutes) ?? limit, Self.longest)
        var expected = (end: time + length, ending: Stay.Ending.limit)
        if let closing = room.hours?.closing(after: time, in: campus.time), closing <= expected.end {
            expected = (closing, .closing)
        }
        if let next, next <= expected.end { expected = (next, .next) }
        return expected
    }

    func standing(of person: Person.ID, in transaction: Transaction) throws -> Standing {
        try Standings(campus).standing(of: person, on: campus.today, in: transaction)
    }

    private func requireCode(of room: RoomRecord, from source: Stay.Source) throws {
        if room.room.needsScreenCode, source != .screen { throw Mistake(StayRefusals.needsScreen) }
    }

    private func trueTime(_ given: Instant?, sentAt: Instant?) throws -> Instant? {
        guard let given else { return nil }
        let now = campus.now
        let waited = (sentAt ?? now) - given
        guard waited >= .minutes(-2), waited <= Self.longestWait else {
            throw Mistake(StayRefusals.tooLate, field: "at")
        }
        return now - max(waited, .zero)
    }
}
