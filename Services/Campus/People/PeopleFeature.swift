import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaStorage

struct PeopleFeature: Feature {
    private let campus: Campus

    init(_ campus: Campus, invocation _: Invocation) {
        self.campus = campus
    }

    func addPages(to routes: inout SiteRoutes) {
        DirectoryPages(directory: Directory(campus)).add(to: &routes)
        DirectoryAPI(directory: Directory(campus)).add(to: &routes)
    }

    func copy(of person: Person, in transaction: Transaction) throws -> [String: any Encodable & Sendable] {
        let consent: Instant? = try transaction.value("SELECT consented_at FROM people WHERE id = \(person.id)")
        let alerts = try campus.push.subscriptions(of: String(person.id), in: transaction)
        return ["person": person, "consentedAt": consent, "pushSubscriptions": alerts]
    }

    /// A guest goes with their visit, and anyone else a year after they were last imported or seen, once nothing else
    /// is held of them.
    func removeExpired(in transaction: Transaction) throws {
        let tables = ["stays", "enrolments", "residences", "cases", "contacts", "notices", "results"]
        let references: [(String, SQL)] =
            tables.map { ($0, "person_id") } + [("encounters", "first_id"), ("encounters", "second_id")]
        let unused = references.reduce("TRUE" as SQL) {
            "\($0) AND NOT EXISTS (SELECT 1 FROM \(table: $1.0) WHERE \($1.1) = people.id)"
        }
        let old: SQL =
            "is_guest AND kept_from <= \(campus.now - campus.retention) OR kept_from <= \(campus.now - .days(365))"
        let ids = try transaction.values("SELECT id FROM people WHERE (\(old)) AND \(unused) LIMIT 5000", as: Int.self)
        guard !ids.isEmpty else { return }
        let atHome = try Standings(campus).atHome(on: campus.today, in: transaction)
        for id in ids where atHome[id] == nil { try Erasure(campus).delete(id, in: transaction) }
    }
}
