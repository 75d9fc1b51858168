import CercaCampusAPI
import CercaStorage

// Whoever changes what the tracer reads says so here. It only adds a row, so a crowd of check-ins waits on no lock.
extension Transaction {
    /// After a stay is added, changed or removed; or, with no room and for each of the two, an encounter.
    package func noteChange(of person: Person.ID, in room: Int? = nil) throws {
        try execute("INSERT INTO changes (person_id, room_id) VALUES (\(person), \(room))")
    }

    /// After an import, or a change to a room, a timetable, an enrolment or a residence.
    package func noteChangeOfEverything() throws {
        try execute("INSERT INTO changes (person_id, room_id) VALUES (NULL, NULL)")
    }
}
