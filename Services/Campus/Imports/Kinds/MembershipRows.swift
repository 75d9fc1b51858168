import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaTables

/// One of the two ways in which people belong together.
protocol Belonging: Sendable {
    static var group: GroupKind { get }
    static var columns: GroupColumns { get }
}

enum Enrolling: Belonging {
    static let group = GroupKind.courses
    static let columns = GroupColumns.course
}

enum Residing: Belonging {
    static let group = GroupKind.residences
    static let columns = GroupColumns.residence
}

private enum MemberColumns {
    static let person = PersonColumns()
    static let days = TermColumns(besideTimes: false)
}

/// Who takes which course, or who lives where.
struct MembershipRows<Kind: Belonging>: ImportRows {
    private struct Member: Hashable {
        let person: Person.ID
        let group: String
    }

    static var columns: [Column] {
        MemberColumns.person.all + [Kind.columns.whole, Kind.columns.part] + MemberColumns.days.all
    }
    static var limit: Int { Kind.group == .courses ? ImportLimits.rows : ImportLimits.directoryRows }

    private let term: Term
    private var people = Names()
    private var groups = Names()
    private var rows: [(line: Int, person: Int, group: Int, term: Term)] = []

    init(_ request: ImportRequest) {
        term = request.term
    }

    mutating func add(_ row: CercaTables.Row) throws {
        let (person, group) = try (MemberColumns.person.text(in: row), Kind.columns.name(in: row))
        let term = try MemberColumns.days.term(in: row, otherwise: term)
        rows.append((row.line, people.number(for: person), groups.number(for: group), term))
    }

    func write(_ work: ImportWork) throws {
        let ids = try work.people(called: people)
        let held = try held(by: work.request.replaces ? nil : ids, in: work.transaction)
        var given: [Member: (line: Int, term: Term)] = [:]
        var kept: [(member: Member, term: Term)] = []
        for row in rows {
            let member = Member(person: ids[row.person], group: groups.texts[row.group])
            if let earlier = given[member] {
                let reason = "line \(earlier.line) gives other days for the same person there; correct either"
                if earlier.term == row.term { work.count(isNew: false) } else { work.reject(line: row.line, reason) }
                continue
            }
            given[member] = (row.line, row.term)
            let new = continuing(held[member], with: row.term)
            kept.append((member, new))
            work.count(isNew: new != held[member])
        }
        try store(kept, work)
        if work.request.replaces {
            try retire(held.filter { given[$0.key] == nil && $0.value.overlaps(term) }.map(\.key), work)
        }
        guard Kind.group == .courses else { return }
        let taught = Set(try work.transaction.values("SELECT DISTINCT course FROM lessons", as: String.self))
        work.changes.coursesWithoutClasses = groups.texts.count { !taught.contains($0) }
    }

    /// Someone who stays on from one term into the next keeps the day on which they began.
    private func continuing(_ old: Term?, with new: Term) -> Term {
        guard let old, let first = term.first, new.first == first, old.begins(before: first),
            old.overlaps(Term(first: first.advanced(by: -1)))
        else { return new }
        return Term(first: old.first, last: new.last)
    }

    /// With nil, by anyone.
    private func held(by people: [Person.ID]?, in transaction: Transaction) throws -> [Member: Term] {
        let conditions: [SQL] = people?.batches.map { "person_id IN (\($0.sqlList))" } ?? ["TRUE"]
        let columns: SQL = "person_id, \(Kind.group.column) AS name, first_day, last_day"
        var terms: [Member: Term] = [:]
        for condition in conditions {
            for row in try transaction.rows("SELECT \(columns) FROM \(Kind.group.table) WHERE \(condition)") {
                terms[try Member(person: row.get("person_id"), group: row.get("name"))] = try Term(row)
            }
        }
        return terms
    }

    private func store(_ members: [(member: Member, term: Term)], _ work: ImportWork) throws {
        let (table, column) = (Kind.group.table, Kind.group.column)
        try work.inBatches(members) { batch in
            let values: [SQL] = batch.map { "(\($0.person), \($0.group), \($1.first), \($1.last), \(work.now))" }
            try work.transaction.execute(
                """
                INSERT INTO \(table) (person_id, \(column), first_day, last_day, kept_from) VALUES \(list: values)
                ON CONFLICT (person_id, \(column)) DO UPDATE
                SET first_day = excluded.first_day, last_day = excluded.last_day, kept_from = excluded.kept_from
                """)
        }
    }

    private func retire(_ members: [Member], _ work: ImportWork) throws {
        for (group, members) in Dictionary(grouping: members, by: \.group) {
            for batch in members.map(\.person).batches {
                let condition: SQL = "\(Kind.group.column) = \(group) AND person_id IN (\(batch.sqlList))"
                try work.retire(from: Kind.group.table, where: condition)
            }
        }
    }
}
