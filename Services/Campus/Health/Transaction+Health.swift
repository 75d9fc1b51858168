import CercaCampusAPI
import CercaStorage

extension Transaction {
    /// When two records turn out to be of one person. Both keep their cases and overrides.
    func moveHealth(from old: Person.ID, to new: Person.ID) throws {
        try lock("tracing")
        for table in ["cases", "results", "quarantines", "overrides", "health_events", "passes"] {
            try execute("UPDATE \(table: table) SET person_id = \(new) WHERE person_id = \(old)")
        }
        try execute(
            """
            UPDATE symptom_checks SET person_id = \(new)
            WHERE person_id = \(old) AND day NOT IN (SELECT day FROM symptom_checks WHERE person_id = \(new))
            """)
    }

    /// For someone whom the office has just added because of a case. Only officers see guests in the directory, so a new
    /// name there tells an administrator nothing. Importing them with the roster makes them a member.
    func hideFromDirectory(_ person: Person.ID) throws {
        try execute("UPDATE people SET is_guest = TRUE WHERE id = \(person)")
    }
}
