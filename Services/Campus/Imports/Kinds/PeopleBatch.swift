import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

/// One of the identifiers that no two people share.
struct PersonKey: Hashable {
    let column: String
    let value: String
}

extension DirectoryEntry {
    var keys: [PersonKey] {
        [("enrolment_key", enrolmentKey), ("cas_id", casID), ("email", email)].compactMap { column, value in
            value.map { PersonKey(column: column, value: $0) }
        }
    }
}

/// Saves a few hundred people as `Transaction.save` would. Those who are plainly new or plainly one known person need
/// few statements, and the rest go through `save` itself.
final class PeopleBatch {
    private let work: ImportWork
    private var known: [PersonKey: Person] = [:]
    /// The identifiers of which `known` may no longer be true.
    private var touched: Set<PersonKey> = []
    private var new: [DirectoryEntry] = []
    private var unchanged: [Person.ID] = []

    init(_ work: ImportWork) {
        self.work = work
    }

    func save(_ rows: ArraySlice<(line: Int, details: PersonDetails)>) throws {
        let entries = rows.map { DirectoryEntry().updated(with: $0.details) }
        for (column, keys) in Dictionary(grouping: entries.flatMap(\.keys), by: \.column) {
            for person in try work.transaction.people(where: "\(table: column) IN (\(keys.map(\.value).sqlList))") {
                for key in DirectoryEntry(person).keys { known[key] = person }
            }
        }
        for (row, entry) in zip(rows, entries) { try save(row.details, entry, line: row.line) }
        try addNew()
        guard !unchanged.isEmpty else { return }
        try work.transaction.execute("UPDATE people SET kept_from = \(work.now) WHERE id IN (\(unchanged.sqlList))")
    }

    private func save(_ details: PersonDetails, _ entry: DirectoryEntry, line: Int) throws {
        let keys = entry.keys
        let found = keys.compactMap { known[$0] }
        defer { touched.formUnion(keys + found.flatMap { DirectoryEntry($0).keys }) }
        guard touched.isDisjoint(with: keys) else { return try saveSlowly(details, line: line) }
        guard let person = found.first else {
            new.append(entry)
            return count(.added)
        }
        let old = DirectoryEntry(person)
        let updated = old.updated(with: details)
        let keepsIdentifiers = old.keys.allSatisfy { $0.column == "email" || updated.keys.contains($0) }
        guard keepsIdentifiers, !person.isGuest, found.allSatisfy({ $0.id == person.id }) else {
            return try saveSlowly(details, line: line)
        }
        if updated == old {
            unchanged.append(person.id)
        } else {
            try work.transaction.store(updated, as: person.id, at: work.now)
        }
        count(updated == old ? .unchanged : .changed)
    }

    private func saveSlowly(_ details: PersonDetails, line: Int) throws {
        try addNew()
        let records = try work.transaction.people(matching: details)
        touched.formUnion(records.flatMap { DirectoryEntry($0).keys })
        do {
            let (person, saving) = try work.transaction.save(details, at: work.now)
            // The roster makes a member of someone whom only the health office knew, and must not show that it did.
            if person.isGuest {
                try work.transaction.execute("UPDATE people SET is_guest = FALSE WHERE id = \(person.id)")
            }
            count(records.allSatisfy(\.isGuest) ? .added : saving)
            work.changes.peopleJoined += max(records.count - 1, 0)
        } catch let mistake as Mistake {
            work.reject(line: line, mistake.description)
        }
    }

    private func addNew() throws {
        try work.transaction.insert(new, at: work.now)
        new = []
    }

    private func count(_ saving: Transaction.Saving) {
        if saving == .added { work.changes.peopleAdded += 1 }
        if saving == .changed { work.changes.peopleChanged += 1 }
        work.count(isNew: saving != .unchanged)
    }
}
