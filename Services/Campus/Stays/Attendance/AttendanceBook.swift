import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaTables
import CercaText

/// Stays and encounters with names, for the health office. Every read is audited.
struct AttendanceBook: Sendable {
    private static let exportLimit = 100_000

    let campus: Campus

    /// The days that a query asks for with `from` and `to`. Without them it is today.
    func days(in query: Form) throws -> ClosedRange<UTCDay> {
        func day(_ name: String) throws -> UTCDay? { try query.optionalText(name) == nil ? nil : query.day(name) }
        let last = try day("to") ?? campus.today
        let first = try day("from") ?? last
        guard first <= last else { throw Mistake(AttendanceWords.backwards, field: "to") }
        return first...last
    }

    /// With one entry more than a page, if there is more.
    func window(_ listing: Listing, of id: Room.ID, on days: ClosedRange<UTCDay>, by actor: Actor) async throws
        -> (room: Room, entries: [Attendance.Entry])
    {
        let room = try await audit(AttendanceWords.didRead, of: id, on: days, by: actor)
        return try await campus.database.read { transaction in
            let records = try transaction.stayRecords(
                where: """
                    \(condition(id, days))
                        AND EXISTS (SELECT 1 FROM people WHERE people.id = person_id AND \(SQL.words(holding: listing.search)))
                    ORDER BY started_at, stays.id LIMIT \(listing.size + 1) OFFSET \(listing.offset)
                    """)
            let entries = try records.map {
                try Attendance.Entry(person: transaction.person($0.person), stay: transaction.stay($0, at: campus.now))
            }
            return (room, entries)
        }
    }

    /// As CSV, with the campus's own times.
    func export(of id: Room.ID, on days: ClosedRange<UTCDay>, by actor: Actor) async throws -> [UInt8] {
        let room = try await audit(AttendanceWords.didExport, of: id, on: days, by: actor)
        return try await campus.database.read { transaction in
            let rows = try transaction.rows(
                """
                SELECT name, enrolment, email, phone, unit, started_at, ended_at, is_estimated, ending, source, flag
                FROM stays JOIN people ON people.id = person_id WHERE \(condition(id, days))
                ORDER BY started_at, stays.id LIMIT \(Self.exportLimit + 1)
                """)
            guard rows.count <= Self.exportLimit else { throw Mistake(AttendanceWords.tooMany, field: "from") }
            let (details, marks) = (["name", "enrolment", "email", "phone", "unit"], ["ending", "source", "flag"])
            var table = CSVWriter(header: ["room"] + details + ["start", "end", "estimated"] + marks)
            for row in rows {
                func text(_ column: String) throws -> String { try row.get(column, as: String?.self) ?? "" }
                var cells = [room.code] + (try details.map(text))
                cells += try ["started_at", "ended_at"].map { clock(at: try row.get($0)) }
                cells.append(try row.get("is_estimated", as: Bool.self) ? "yes" : "no")
                cells += try marks.map(text)
                table.add(cells.map(CSVWriter.Cell.text))
            }
            return table.bytes
        }
    }

    /// Each list has one item more than a page, if there is more.
    func window(_ listing: Listing, ofPerson id: Person.ID, by actor: Actor) async throws -> Whereabouts {
        let person = try await campus.database.write { transaction in
            try campus.audit.record(
                AttendanceWords.didReadVisits, by: actor.name, about: Person.auditName(id), in: transaction)
            return try transaction.person(id)
        }
        return try await campus.database.read { transaction in
            let stays = try Stays(campus).window(listing, of: id, in: transaction)
            let met = listing.window(of: try transaction.everyEncounter(of: id).filter { listing.matches($0.name) })
            return Whereabouts(
                person: person, stays: stays, encounters: met, hasMore: max(stays.count, met.count) > listing.size)
        }
    }

    private func audit(_ action: Phrase, of id: Room.ID, on days: ClosedRange<UTCDay>, by actor: Actor) async throws
        -> Room
    {
        try await campus.database.write { transaction in
            let room = try transaction.roomRecord(id).room
            let subject = "\(room.code), \(days.lowerBound) – \(days.upperBound)"
            try campus.audit.record(action, by: actor.name, about: subject, in: transaction)
            return room
        }
    }

    private func condition(_ room: Room.ID, _ days: ClosedRange<UTCDay>) -> SQL {
        let (start, end) = (campus.time.start(of: days.lowerBound), campus.time.start(of: days.upperBound.next))
        return """
            room_id = \(room) AND started_at >= \(start - Stays.longest) AND started_at < \(end) AND ended_at > \(start)
            """
    }

    private func clock(at instant: Instant) -> String {
        let shown = instant + campus.time.offset(at: instant)
        return "\(shown.day) \(shown.timeOfDay.prefix(8))"
    }
}
