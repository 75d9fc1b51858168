import CercaCampusAPI
import CercaPush
import CercaStorage

extension Transaction {
    /// Moves all that is known of `other` to `kept`, and deletes `other`.
    func merge(_ other: Person, into kept: Person) throws {
        let (old, new) = (other.id, kept.id)
        try execute(
            """
            UPDATE stays SET person_id = \(new) WHERE person_id = \(old) AND NOT EXISTS (
                SELECT 1 FROM stays AS own
                WHERE own.person_id = \(new) AND own.started_at = stays.started_at AND own.room_id = stays.room_id)
            """)
        for (own, partner): (SQL, SQL) in [("first_id", "second_id"), ("second_id", "first_id")] {
            try execute(
                """
                UPDATE encounters SET first_id = \(sqlite: "min")\(postgres: "least")(\(partner), \(new)),
                    second_id = \(sqlite: "max")\(postgres: "greatest")(\(partner), \(new)),
                    reporter_id = CASE WHEN reporter_id = \(old) THEN \(new) ELSE reporter_id END
                WHERE \(own) = \(old) AND \(partner) <> \(new)
                """)
        }
        for (table, key): (SQL, SQL) in [("enrolments", "course"), ("residences", "residence")] {
            try execute(
                """
                UPDATE \(table) SET person_id = \(new)
                WHERE person_id = \(old) AND \(key) NOT IN (SELECT \(key) FROM \(table) WHERE person_id = \(new))
                """)
        }
        try execute("UPDATE people SET host_id = \(new) WHERE host_id = \(old)")
        try execute("UPDATE traces SET person_id = \(new) WHERE person_id = \(old)")
        try moveHealth(from: old, to: new)
        try moveContacts(from: old, to: new)
        try movePushSubscriptions(from: String(old), to: String(new))
        try moveMeetings(from: old, to: new)
        for row in try rows("DELETE FROM people WHERE id = \(old) RETURNING *") {
            let columns = ["enrolment", "enrolment_key", "cas_id", "email", "account_id", "phone", "unit", "language"]
            for column in columns {
                let value: String? = try row.get(column)
                try execute(
                    "UPDATE people SET \(table: column) = coalesce(\(table: column), \(value)) WHERE id = \(new)")
            }
            let consent: Int? = try row.get("consented_at")
            let erasure: Int? = try row.get("erasure_asked_at")
            try execute(
                """
                UPDATE people SET consented_at = coalesce(consented_at, \(consent)),
                    erasure_asked_at = coalesce(erasure_asked_at, \(erasure)), is_guest = (is_guest AND \(other.isGuest))
                WHERE id = \(new)
                """)
            try execute("UPDATE people SET consented_at = NULL WHERE id = \(new) AND erasure_asked_at IS NOT NULL")
        }
        try noteChangeOfEverything()
    }
}
