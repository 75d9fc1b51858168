import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

// What members put right by hand.
extension Stays {
    @discardableResult
    package func add(_ visit: ForgottenVisit, for person: Person.ID) async throws -> Stay {
        try campus.requireRecent(visit.start)
        try requireEnd(visit.end, after: visit.start, mayBeAhead: false)
        let stay = try await changing(person) { itinerary in
            let transaction = itinerary.transaction
            guard let room = try transaction.roomRecords(where: "id = \(visit.room)").first else {
                throw Mistake(StayRefusals.noSuchRoom, field: "room")
            }
            let twin = try itinerary.stays(around: visit.start).first {
                $0.room.id == room.id && $0.start == visit.start && $0.end == visit.end
            }
            if let twin { return twin }
            try transaction.requireRoomToday(in: "stays", where: "person_id = \(person) AND source = 'hand'", campus)
            var stay = StayRecord(
                person: person, room: room, start: visit.start, end: visit.end, ending: .given, source: .hand)
            stay.flag = try admit(to: room, at: visit.start, by: .hand, in: transaction)
            try makeWay(for: stay, in: itinerary)
            return try transaction.insertStay(stay, at: campus.now)
        }
        guard let stay else { throw Mistake.notFound }
        return stay
    }

    @discardableResult
    package func correct(_ id: Stay.ID, _ correction: StayCorrection, for person: Person.ID) async throws -> Stay {
        let stay = try await changing(person) { itinerary in
            let old = try editable(id, in: itinerary)
            var stay = old
            (stay.start, stay.end) = (correction.start ?? old.start, correction.end ?? old.end)
            if stay.start != old.start { try campus.requireRecent(stay.start) }
            try requireEnd(stay.end, after: stay.start, mayBeAhead: stay.end == old.end)
            if stay.start > old.start || stay.end < min(old.end, campus.now) {
                try campus.requireUnheld("stays", where: "id = \(id)", of: person, in: itinerary.transaction)
            }
            // No code vouches for an arrival outside the stay as it was.
            if !old.covers(stay.start) {
                stay.flag = try admit(to: old.room, at: stay.start, by: .hand, in: itinerary.transaction)
            }
            if stay.end != old.end { stay.ending = .given }
            if let scan = stay.rescannedAt, !stay.covers(scan) { stay.rescannedAt = nil }
            try makeWay(for: stay, in: itinerary)
            try itinerary.transaction.updateStay(stay, movedFrom: old.start)
            if stay.start > old.start { try itinerary.resume(stayEndedAt: old.start) }
            return stay
        }
        guard let stay else { throw Mistake.notFound }
        return stay
    }

    /// With its guests' stays.
    package func remove(_ id: Stay.ID, for person: Person.ID) async throws {
        _ = try await changing(person) { itinerary in
            let stay = try editable(id, in: itinerary)
            try campus.requireUnheld("stays", where: "id = \(id)", of: person, in: itinerary.transaction)
            try itinerary.transaction.deleteStay(stay)
            try itinerary.resume(stayEndedAt: stay.start)
            return nil
        }
    }

    func editable(_ id: Stay.ID, in itinerary: Itinerary) throws -> StayRecord {
        let stay = try record(id, of: itinerary.person, in: itinerary.transaction)
        guard stay.source != .imported else { throw Mistake(StayRefusals.importedIsFixed, status: .conflict) }
        return stay
    }

    private func requireEnd(_ end: Instant, after start: Instant, mayBeAhead: Bool) throws {
        guard end > start, end - start <= Self.longest, mayBeAhead || end <= campus.now else {
            throw Mistake(StayRefusals.badEnd, field: "end")
        }
    }

    /// An estimate gives way to what the member says. Two things that they said must agree.
    private func makeWay(for stay: StayRecord, in itinerary: Itinerary) throws {
        for other in try itinerary.stays(around: stay.start) where other.id != stay.id {
            let isTwin = other.start == stay.start && other.room.id == stay.room.id
            let overlaps = other.start < stay.end && stay.start < other.end
            guard isTwin || (overlaps && other.source != .imported) else { continue }
            let wasScannedMeanwhile = other.rescannedAt.map(stay.covers) ?? false
            guard other.start < stay.start, other.ending.isEstimate, !wasScannedMeanwhile else {
                let field = other.start <= stay.start ? "start" : "end"
                throw Mistake(StayRefusals.overlaps(other.room.room.name), field: field, status: .conflict)
            }
            try itinerary.cut(other, at: stay.start, as: .next)
        }
    }
}

extension Campus {
    /// Of the start of what a member writes by hand.
    func requireRecent(_ start: Instant) throws {
        guard start <= now, now - start <= retention else {
            throw Mistake(StayRefusals.badStart(days: Int(retention / .days(1))), field: "start")
        }
    }
}

extension Transaction {
    /// Refuses one more row, if the last 24 hours have brought the limit of those that meet the condition.
    func requireRoomToday(in table: SQL, where condition: SQL, _ campus: Campus) throws {
        let count: Int = try value(
            "SELECT count(*) FROM \(table) WHERE \(condition) AND kept_from > \(campus.now - .days(1))")
        guard count < Stays.dailyLimit else { throw Mistake(StayRefusals.tooManyToday, status: .tooManyRequests) }
    }
}
