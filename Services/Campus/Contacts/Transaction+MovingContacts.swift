import CercaCampusAPI
import CercaStorage

extension Transaction {
    /// When two records turn out to be of one person. Where both were near one case, the stricter decision is kept.
    func moveContacts(from old: Person.ID, to new: Person.ID) throws {
        try lock("tracing")
        let rows = try rows(
            """
            SELECT c.id, c.case_id, k.person_id AS ill_id FROM contacts AS c JOIN cases AS k ON k.id = c.case_id
            WHERE c.person_id IN (\(old), \(new))
            ORDER BY c.state <> 'notified', coalesce(c.advice, '') <> 'stay-home', c.state <> 'pending', c.exposed_at DESC
            """)
        var cases: Set<Int> = []
        for row in rows {
            let isOwnCase = try [old, new].contains(row.get("ill_id"))
            guard try isOwnCase || !cases.insert(row.get("case_id")).inserted else { continue }
            let id: Int = try row.get("id")
            try execute("DELETE FROM quarantines WHERE contact_id = \(id)")
            try execute("DELETE FROM contacts WHERE id = \(id)")
        }
        for table in ["contacts", "notices", "quarantines"] {
            try execute("UPDATE \(table: table) SET person_id = \(new) WHERE person_id = \(old)")
        }
        // A case that is no longer retraced would otherwise lose them.
        try execute(
            """
            UPDATE findings SET person_id = \(new) WHERE person_id = \(old)
                AND case_id NOT IN (SELECT case_id FROM findings WHERE person_id = \(new))
                AND case_id NOT IN (SELECT id FROM cases WHERE person_id IN (\(old), \(new)))
            """)
    }
}
