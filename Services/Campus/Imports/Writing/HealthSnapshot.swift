import CercaCampusAPI
import CercaStorage

/// The cases, the contacts and who must stay home, to be compared before and after an import.
struct HealthSnapshot {
    private let cases: [Int: [SQLValue]]
    private let findings: Set<[SQLValue]>
    private let quarantines: Set<Int>
    private let atHome: [Person.ID: Standing]

    init(_ campus: Campus, in transaction: Transaction) throws {
        let rows = try transaction.rows("SELECT * FROM cases").map { (try $0.get("id", as: Int.self), $0.values) }
        cases = Dictionary(rows) { first, _ in first }
        findings = Set(try transaction.rows("SELECT case_id, person_id FROM findings").map(\.values))
        quarantines = Set(try transaction.values("SELECT contact_id FROM quarantines", as: Int.self))
        atHome = try Standings(campus).atHome(on: campus.today, in: transaction)
    }

    func adding(since old: HealthSnapshot, to known: HealthEffects, in transaction: Transaction) throws -> HealthEffects
    {
        var effects = known
        effects.casesOpened = cases.count { old.cases[$0.key] == nil }
        effects.casesChanged = old.cases.count { cases[$0.key] != $0.value }
        effects.contactsAdded = findings.subtracting(old.findings).count
        effects.contactsDropped = old.findings.subtracting(findings).count
        effects.contactsQuarantined = quarantines.subtracting(old.quarantines).count
        effects.contactsReleased = old.quarantines.subtracting(quarantines).count
        let moved = Set(atHome.keys).union(old.atHome.keys).filter { atHome[$0] != old.atHome[$0] }
        // A record that was joined to another is gone from `people`, and is not someone released.
        for batch in moved.sorted().batches {
            effects.standings += try transaction.people(where: "id IN (\(batch.sqlList)) ORDER BY id").map {
                HealthEffects.StandingChange(
                    person: $0.id, name: $0.name, before: old.atHome[$0.id] ?? .free, after: atHome[$0.id] ?? .free)
            }
        }
        return effects
    }
}
