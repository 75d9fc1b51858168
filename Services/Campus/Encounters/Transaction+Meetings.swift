import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

/// What a member says of an encounter.
struct MeetingNote {
    let person: Person.ID
    /// Nil if what they typed matches nobody.
    let other: Person.ID?
    /// Nil if they scanned the other's code.
    let typed: String?
    let start: Instant
    let end: Instant
    let metres: Double?
}

extension Transaction {
    /// Those that they recorded or showed their code for, the latest first.
    func meetings(of person: Person.ID, where condition: SQL = "TRUE") throws -> [Meeting] {
        try rows(
            """
            SELECT meetings.*, coalesce(typed, people.name) AS called FROM meetings
            LEFT JOIN people ON people.id = CASE WHEN person_id = \(person) THEN scanned_id ELSE person_id END
            WHERE (person_id = \(person) OR scanned_id = \(person)) AND \(condition)
            ORDER BY started_at DESC, meetings.id DESC
            """
        ).map { row in
            let (typed, reporter): (String?, Person.ID) = try (row.get("typed"), row.get("person_id"))
            return try Meeting(
                id: row.get("id"), person: row.get("called"), start: row.get("started_at"), end: row.get("ended_at"),
                metres: row.get("metres"), isScanned: typed == nil, isOwn: reporter == person)
        }
    }

    /// Of those that were imported, or that someone else wrote by hand.
    func countOfUnseenEncounters(of person: Person.ID) throws -> Int {
        try value(
            """
            SELECT count(*) FROM encounters WHERE (first_id = \(person) OR second_id = \(person)) AND source <> 'scan'
                AND (reporter_id IS NULL OR reporter_id <> \(person))
            """)
    }

    func insertMeeting(_ note: MeetingNote, _ campus: Campus) throws -> Meeting {
        try requireRoomToday(in: "meetings", where: "person_id = \(note.person)", campus)
        let (scanned, now) = (note.typed == nil ? note.other : nil, campus.now)
        let awaited = note.other == nil ? note.typed.map(PersonDetails.key) : nil
        let id: Int = try value(
            """
            INSERT INTO meetings (person_id, scanned_id, typed, started_at, ended_at, metres, awaited, kept_from)
            VALUES (
                \(note.person), \(scanned), \(note.typed), \(note.start), \(note.end), \(note.metres), \(awaited), \(now))
            RETURNING id
            """)
        if let other = note.other { try insertEncounter(ofMeeting: id, by: note.person, with: other) }
        guard let saved = try meetings(of: note.person, where: "meetings.id = \(id)").first else {
            throw Mistake.notFound
        }
        return saved
    }

    /// After these people are added or changed: makes encounters of the meetings that named them before they were known.
    /// Each matches once, so that someone who is erased and comes back has no history.
    func matchMeetings(naming entries: some Sequence<DirectoryEntry>) throws {
        let names: [String] = entries.flatMap { [$0.enrolment, $0.casID, $0.email].compactMap { $0 } }
        let keys: [SQL] = names.map { "\(PersonDetails.key(ofEnrolment: $0))" }
        guard !keys.isEmpty else { return }
        for row in try rows("SELECT id, person_id, typed FROM meetings WHERE awaited IN (\(list: keys))") {
            let (id, writer): (Int, Person.ID) = try (row.get("id"), row.get("person_id"))
            guard let other = try person(called: row.get("typed")), other.id != writer,
                try execute("UPDATE meetings SET awaited = NULL WHERE id = \(id) AND awaited IS NOT NULL") == 1
            else { continue }
            try insertEncounter(ofMeeting: id, by: writer, with: other.id)
        }
    }

    private func insertEncounter(ofMeeting id: Int, by writer: Person.ID, with other: Person.ID) throws {
        try execute(
            """
            INSERT INTO encounters (
                first_id, second_id, started_at, ended_at, metres, source, reporter_id, meeting_id, kept_from)
            SELECT \(min(writer, other)), \(max(writer, other)), started_at, ended_at, metres,
                CASE WHEN typed IS NULL THEN 'scan' ELSE 'hand' END, person_id, id, kept_from
            FROM meetings WHERE id = \(id)
            """)
        for person in [writer, other] { try noteChange(of: person) }
    }

    /// With the encounters that they made. It gives how many meetings there were.
    @discardableResult
    func deleteMeetings(where condition: SQL) throws -> Int {
        let ids: [Int] = try values("DELETE FROM meetings WHERE \(condition) RETURNING id")
        for id in ids {
            for row in try rows("DELETE FROM encounters WHERE meeting_id = \(id) RETURNING first_id, second_id") {
                for column in ["first_id", "second_id"] { try noteChange(of: row.get(column)) }
            }
        }
        return ids.count
    }

    /// When two records turn out to be of one person.
    func moveMeetings(from old: Person.ID, to new: Person.ID) throws {
        try execute("UPDATE meetings SET person_id = \(new) WHERE person_id = \(old)")
        try execute("UPDATE meetings SET scanned_id = \(new) WHERE scanned_id = \(old)")
    }

    /// All that anyone recorded of them, and whom they named that matches nobody; the latest first.
    func everyEncounter(of person: Person.ID) throws -> [Whereabouts.Encounter] {
        try rows(
            """
            SELECT people.id AS other_id, name, started_at, ended_at, metres, source, reporter_id FROM encounters
            JOIN people ON people.id = first_id + second_id - \(person) WHERE first_id = \(person) OR second_id = \(person)
            UNION ALL
            SELECT NULL, typed, started_at, ended_at, metres, 'hand', person_id FROM meetings
            WHERE person_id = \(person) AND typed IS NOT NULL
                AND NOT EXISTS (SELECT 1 FROM encounters WHERE meeting_id = meetings.id)
            ORDER BY started_at DESC, name
            """
        ).map { row in
            try Whereabouts.Encounter(
                person: row.get("other_id"), name: row.get("name"), start: row.get("started_at"),
                end: row.get("ended_at"), metres: row.get("metres"), source: row.get("source"),
                reporter: row.get("reporter_id"))
        }
    }
}
