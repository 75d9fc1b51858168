import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

extension Stays {
    package func current(of person: Person.ID) async throws -> Stay? {
        try await campus.database.read { transaction in
            try currentRecord(of: person, in: transaction).map { try transaction.stay($0, at: campus.now) }
        }
    }

    /// The latest first.
    package func all(of person: Person.ID) async throws -> [Stay] {
        try await campus.database.read { try all(of: person, in: $0) }
    }

    func all(of person: Person.ID, in transaction: Transaction) throws -> [Stay] {
        try transaction.stayRecords(where: "person_id = \(person) ORDER BY started_at DESC").map {
            try transaction.stay($0, at: campus.now)
        }
    }

    /// One more than a page, if there is more.
    func window(_ listing: Listing, of person: Person.ID, in transaction: Transaction) throws -> [Stay] {
        listing.window(of: try all(of: person, in: transaction).filter { listing.matches(room: $0.room) })
    }

    func stay(_ id: Stay.ID, of person: Person.ID) async throws -> (stay: Stay, standing: Standing) {
        try await campus.database.read { transaction in
            let stay = try transaction.stay(record(id, of: person, in: transaction), at: campus.now)
            return (stay, try standing(of: person, in: transaction))
        }
    }

    /// Someone else's is not found.
    func record(_ id: Stay.ID, of person: Person.ID, in transaction: Transaction) throws -> StayRecord {
        guard let stay = try transaction.stayRecords(where: "stays.id = \(id) AND person_id = \(person)").first else {
            throw Mistake.notFound
        }
        return stay
    }

    func currentRecord(of person: Person.ID, in transaction: Transaction) throws -> StayRecord? {
        let now = campus.now
        return try Itinerary(rules: self, person: person, transaction: transaction).stays(around: now).last {
            $0.covers(now)
        }
    }
}
