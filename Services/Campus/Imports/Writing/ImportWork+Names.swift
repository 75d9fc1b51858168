import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaText

// Turns what a file calls people and rooms into their ids, and adds those that are not known.
extension ImportWork {
    /// Matches as `Transaction.person(called:)` does, a batch at a time.
    func people(called names: Names) throws -> [Person.ID] {
        var found = try find(names.texts)

        let unknown = names.texts.filter { found[$0] == nil }
        var keys: Set<String> = []
        let entries = unknown.filter { keys.insert(PersonDetails.key(ofEnrolment: $0)).inserted }
            .map { DirectoryEntry().updated(with: PersonDetails(calledOnly: $0)) }
        try transaction.insert(entries, at: now)
        changes.peopleAdded += entries.count
        found.merge(try find(unknown)) { $1 }
        return try names.texts.map { text in
            guard let id = found[text] else {
                throw Failure("someone who was just added cannot be found, so nothing was imported")
            }
            return id
        }
    }

    func rooms(called names: Names) throws -> [Int] {
        var ids = try ids(in: "rooms", by: "code_key", among: names.texts.map(\.folded))
        return try names.texts.map { code in
            if let id = ids[code.folded] { return id }
            let id: Int = try transaction.value(
                """
                INSERT INTO rooms (code, code_key, name, building) VALUES (\(code), \(code.folded), \(code), '')
                ON CONFLICT (code_key) DO UPDATE SET code_key = excluded.code_key RETURNING id
                """)
            ids[code.folded] = id
            changes.roomsAdded += 1
            return id
        }
    }

    private func find(_ texts: [String]) throws -> [String: Person.ID] {
        var found: [String: Person.ID] = [:]
        let ways: [(SQL, (String) -> String)] = [
            ("enrolment_key", PersonDetails.key), ("cas_id", { $0.lowercased() }), ("email", { $0.lowercased() }),
        ]
        for (column, key) in ways {
            let open = texts.filter { found[$0] == nil }
            let keys = open.map(key)
            let ids = try ids(in: "people", by: column, among: keys)
            for (text, key) in zip(open, keys) { found[text] = ids[key] }
        }
        return found
    }

    private func ids(in table: SQL, by column: SQL, among keys: [String]) throws -> [String: Int] {
        var ids: [String: Int] = [:]
        for batch in keys.batches {
            let query: SQL = "SELECT id, \(column) AS known FROM \(table) WHERE \(column) IN (\(batch.sqlList))"
            for row in try transaction.rows(query) { ids[try row.get("known")] = try row.get("id", as: Int.self) }
        }
        return ids
    }
}
