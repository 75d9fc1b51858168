import CercaBase
import CercaCampusAPI
import CercaStorage

extension Transaction {
    private struct Finding: Equatable {
        let last: Instant
        let seconds: Int
        let strongest: String
        let reasons: String
    }

    func inquiry(ofCase id: Int, where condition: SQL = "TRUE") throws -> Inquiry? {
        try rows("SELECT * FROM traces WHERE case_id = \(id) AND \(condition)").first.map { row in
            let (from, until): (Instant?, Instant?) = try (row.get("at_home_from"), row.get("at_home_until"))
            return try Inquiry(
                person: row.get("person_id"),
                rule: JSON.decode(ContactRule.self, from: Array(row.get("rule", as: String.self).utf8)),
                infectious: row.get("infectious_from")..<row.get("infectious_until"),
                atHome: from.flatMap { from in until.map { from..<$0 } })
        }
    }

    func store(_ inquiry: Inquiry, ofCase id: Int) throws {
        try execute(
            """
            INSERT INTO traces (case_id, person_id, rule, infectious_from, infectious_until, at_home_from, at_home_until)
            VALUES (\(id), \(inquiry.person), \(JSON.encode(inquiry.rule).text), \(inquiry.infectious.lowerBound),
                \(inquiry.infectious.upperBound), \(inquiry.atHome?.lowerBound), \(inquiry.atHome?.upperBound))
            ON CONFLICT (case_id) DO UPDATE SET person_id = excluded.person_id, rule = excluded.rule,
                infectious_from = excluded.infectious_from, infectious_until = excluded.infectious_until,
                at_home_from = excluded.at_home_from, at_home_until = excluded.at_home_until
            """)
    }

    /// Rooms that were last risky within `kept` stay, even if they are not found again.
    func store(_ rooms: [Int: [Span]], ofCase id: Int, keeping kept: Span?) throws {
        let spared: SQL = kept.map { "last_at >= \($0.lowerBound) AND last_at <= \($0.upperBound)" } ?? "FALSE"
        try execute("DELETE FROM trace_rooms WHERE case_id = \(id) AND NOT (\(spared))")
        for (room, spans) in rooms {
            try execute(
                """
                INSERT INTO trace_rooms (case_id, room_id, seconds, last_at)
                VALUES (\(id), \(room), \(Timeline(spans).length.wholeSeconds), \(spans.last?.upperBound))
                ON CONFLICT (case_id, room_id) DO UPDATE SET seconds = excluded.seconds, last_at = excluded.last_at
                """)
        }
    }

    /// Writes only what differs, and gives whether anything did. A finding whose last exposure is within `kept` gives way
    /// only to a later one.
    func store(_ contacts: [Person.ID: Trace.Contact], ofCase id: Int, keeping kept: Span?) throws -> Bool {
        var wanted = try contacts.mapValues {
            Finding(
                last: $0.last, seconds: Int($0.counted.wholeSeconds), strongest: $0.reasons.first?.kind.rawValue ?? "",
                reasons: try JSON.encode($0.reasons).text)
        }
        var gone: [SQL] = []
        for row in try rows("SELECT * FROM findings WHERE case_id = \(id)") {
            let person: Int = try row.get("person_id")
            let held = try Finding(
                last: row.get("last_at"), seconds: row.get("seconds"), strongest: row.get("strongest"),
                reasons: row.get("reasons"))
            let isKept = kept?.contains(held.last) == true && wanted[person]?.last ?? held.last <= held.last
            if isKept || wanted[person] == held {
                wanted[person] = nil
            } else if wanted[person] == nil {
                gone.append("\(person)")
            }
        }
        for batch in gone.batches(of: 500) {
            try execute("DELETE FROM findings WHERE case_id = \(id) AND person_id IN (\(list: batch))")
        }
        let values: [SQL] = wanted.sorted { $0.key < $1.key }.map {
            "(\(id), \($0), \($1.last), \($1.seconds), \($1.strongest), \($1.reasons))"
        }
        for batch in values.batches(of: 100) {
            try execute(
                """
                INSERT INTO findings (case_id, person_id, last_at, seconds, strongest, reasons) VALUES \(list: batch)
                ON CONFLICT (case_id, person_id) DO UPDATE SET last_at = excluded.last_at, seconds = excluded.seconds,
                    strongest = excluded.strongest, reasons = excluded.reasons
                """)
        }
        return !gone.isEmpty || !values.isEmpty
    }
}
