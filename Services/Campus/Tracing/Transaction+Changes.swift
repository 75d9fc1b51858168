import CercaBase
import CercaCampusAPI
import CercaStorage

// Whoever changes what the tracer reads says so here. It only adds a row, so a crowd of check-ins waits on no lock.
extension Transaction {
    /// After a stay is added, changed or removed; or, with no room and for each of the two, an encounter. `since` says
    /// that nothing earlier changed, which spares the cases that had left the room by then.
    package func noteChange(of person: Person.ID, in room: Int? = nil, since: Instant? = nil) throws {
        try execute("INSERT INTO changes (person_id, room_id, since) VALUES (\(person), \(room), \(since))")
    }

    /// After an import, or a change to a room, a timetable, an enrolment or a residence.
    package func noteChangeOfEverything() throws {
        try execute("INSERT INTO changes (person_id) VALUES (NULL)")
    }

    /// Makes due each case that the noted changes may bear on, and forgets them.
    func takeChanges() throws {
        let (past, changes) = (Instant(milliseconds: .min), try rows("DELETE FROM changes RETURNING *"))
        var (people, rooms) = (Set<Person.ID>(), [Int: Instant]())
        for change in changes {
            guard let person: Int = try change.get("person_id") else {
                try execute("UPDATE traces SET due_at = \(past)")
                return
            }
            people.insert(person)
            guard let room: Int = try change.get("room_id") else { continue }
            let since = try change.get("since", as: Instant?.self) ?? past
            rooms[room] = min(rooms[room] ?? since, since)
        }
        for batch in people.map({ "\($0)" as SQL }).batches(of: 500) {
            try execute("UPDATE traces SET due_at = \(past) WHERE person_id IN (\(list: batch))")
        }
        for (room, since) in rooms {
            try execute(
                """
                UPDATE traces SET due_at = \(past)
                WHERE case_id IN (SELECT case_id FROM trace_rooms WHERE room_id = \(room) AND last_at >= \(since))
                """)
        }
    }
}
