import CercaAccounts
import CercaCampusAPI
import CercaPages
import CercaStorage

/// What officers read. Each reading is audited before it is shown.
struct HealthRecords: Sendable {
    let campus: Campus

    init(_ campus: Campus) {
        self.campus = campus
    }

    func record(of person: Person.ID, by actor: Actor) async throws -> HealthRecord {
        try await reading(.read, by: actor) {
            try record(of: $0.person(person), in: $0)
        } about: {
            [$0.person.id]
        }
    }

    func caseRecord(_ id: Int, by actor: Actor) async throws -> (CaseRecord, HealthRecord) {
        try await reading(.read, by: actor) { transaction in
            let found = try transaction.caseRecord(id)
            return (found, try record(of: found.person, in: transaction))
        } about: {
            [$0.0.person.id]
        }
    }

    /// `only` is `review` or a classification. It gives up to one more than a page.
    func cases(_ listing: Listing, only: String?, by actor: Actor) async throws -> [CaseRecord] {
        let classification: SQL? = only.flatMap(Classification.init).map { "classification = \($0.rawValue)" }
        let kind: SQL = only == "review" ? "awaits_review" : classification ?? "TRUE"
        return try await reading(.list, by: actor) {
            try $0.caseRecords(where: "\(kind) AND \(SQL.words(holding: listing.search))", window: Self.window(listing))
        } about: {
            $0.prefix(listing.size).map(\.person.id)
        }
    }

    /// Every case, with each person's standing today.
    func export(by actor: Actor) async throws -> ([CaseRecord], [Person.ID: Standing]) {
        try await reading(.export, by: actor) {
            (try $0.caseRecords(where: "TRUE"), try Standings(campus).atHome(on: campus.today, in: $0))
        } about: {
            $0.0.map(\.person.id)
        }
    }

    func results(_ listing: Listing, in state: TestResult.State, by actor: Actor) async throws -> [TestResult] {
        let condition: SQL = "state = \(state.rawValue) AND \(SQL.words(holding: listing.search))"
        return try await reading(.list, by: actor) {
            try $0.heldResults(where: condition, window: Self.window(listing)).map(\.result)
        } about: {
            $0.prefix(listing.size).compactMap(\.personID)
        }
    }

    func result(_ id: Int, by actor: Actor) async throws -> TestResult {
        try await reading(.read, by: actor) {
            try $0.heldResult(id).result
        } about: {
            [$0.personID].compactMap { $0 }
        }
    }

    /// The directory, for choosing someone. It holds no health data.
    func people(_ listing: Listing) async throws -> [Person] {
        try await campus.database.read {
            try $0.people(where: "\(SQL.words(holding: listing.search)) ORDER BY words, id \(Self.window(listing))")
        }
    }

    /// Not audited: the caller must see to that.
    func record(of person: Person, in transaction: Transaction) throws -> HealthRecord {
        try HealthRecord(
            person: person, standing: Standings(campus).standing(of: person.id, on: campus.today, in: transaction),
            override: Overrides(campus).current(for: person.id, in: transaction),
            cases: transaction.caseRecords(where: "person_id = \(person.id)"),
            results: transaction.heldResults(where: "person_id = \(person.id)").map(\.result),
            checks: transaction.symptomChecks(of: person.id), history: transaction.healthHistory(of: person.id))
    }

    private func reading<Value: Sendable>(
        _ act: HealthLog.Act, by actor: Actor, _ read: @escaping @Sendable (Transaction) throws -> Value,
        about subjects: (Value) -> [Person.ID]
    ) async throws -> Value {
        let value = try await campus.database.read(read)
        let people = subjects(value)
        try await campus.database.write { try HealthLog(campus, officer: actor).audit(act, about: people, in: $0) }
        return value
    }

    private static func window(_ listing: Listing) -> SQL { "LIMIT \(listing.size + 1) OFFSET \(listing.offset)" }
}
