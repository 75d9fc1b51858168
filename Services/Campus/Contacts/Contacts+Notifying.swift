import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

extension Contacts {
    /// A contact who waits for review, and the last day that a notice would give them.
    private struct Addressee {
        let contact: Int
        let person: Person.ID
        let hasMail: Bool
        let days: Int
        let lastDay: UTCDay
    }

    /// What `notify` would do. It refuses the same texts.
    package func preview(_ order: NoticeOrder) async throws -> NoticeSummary {
        try await Tracer(campus).refresh()
        return try await campus.database.read { try plan(order, in: $0).summary }
    }

    /// Tells the selected contacts who wait for review, and only those, so that nobody is told twice. This is the only
    /// way that a quarantine begins.
    @discardableResult
    package func notify(_ order: NoticeOrder, by actor: Actor) async throws -> NoticeSummary {
        try await Tracer(campus).refresh()
        let address = try await campus.context.accounts().address()
        return try await campus.database.write { transaction in
            try transaction.lock("tracing")
            let (addressees, summary) = try plan(order, in: transaction)
            guard !addressees.isEmpty else { return summary }
            let letter = try Notices(campus).addLetter(summary.text, linkingTo: address, in: transaction)
            var drafts: [NoticeDraft] = []
            for each in addressees {
                try transaction.execute(
                    """
                    UPDATE contacts SET state = 'notified', advice = \(order.advice.rawValue), last_day = \(each.lastDay),
                        told_exposed_at = exposed_at, told_days = \(each.days), letter_id = \(letter),
                        notified_at = \(campus.now), is_kept = FALSE
                    WHERE id = \(each.contact)
                    """)
                if order.advice == .stayHome {
                    try keepHome(each.person, contact: each.contact, until: each.lastDay, in: transaction)
                }
                drafts.append(
                    NoticeDraft(
                        kind: .exposure, person: each.person, contact: each.contact, letter: letter, until: each.lastDay
                    ))
            }
            try Notices(campus).send(drafts, in: transaction)
            try campus.auditEach(ContactAudit.notified, of: addressees.map(\.person), by: actor, in: transaction)
            return summary
        }
    }

    private func plan(_ order: NoticeOrder, in transaction: Transaction) throws -> (
        addressees: [Addressee], summary: NoticeSummary
    ) {
        let waiting: SQL = """
            FROM contacts AS c JOIN cases AS k ON k.id = c.case_id JOIN profiles AS d ON d.id = k.profile_id
            JOIN people AS p ON p.id = c.person_id
            WHERE \(try order.selection.condition) AND c.state = 'pending' AND \(Self.caseWarns)
            """
        let text = try NoticeText(order.text ?? [:])
        try text.requireSilence(about: transaction.people(where: "id IN (SELECT k.person_id \(waiting))"))
        let rows = try transaction.rows(
            "SELECT c.id, c.person_id, c.exposed_at, d.quarantine_days, p.email \(waiting) ORDER BY c.id")
        let addressees = try rows.map { row in
            let days: Int = try row.get("quarantine_days")
            return try Addressee(
                contact: row.get("id"), person: row.get("person_id"),
                hasMail: row.get("email", as: String?.self) != nil,
                days: days, lastDay: campus.time.day(of: row.get("exposed_at")).advanced(by: days))
        }
        var summary = NoticeSummary(text: text.phrase)
        summary.contacts = addressees.count
        summary.people = Set(addressees.map(\.person)).count
        summary.mailed = Set(addressees.filter(\.hasMail).map(\.person)).count
        summary.withoutMail = summary.people - summary.mailed
        if let lastDay = addressees.first?.lastDay {
            let isCurrent = lastDay >= campus.today
            summary.instruction =
                isCurrent && order.advice == .stayHome
                ? NoticeWords.stayHome(until: lastDay) : NoticeWords.watch(until: isCurrent ? lastDay : nil)
        }
        return (addressees, summary)
    }
}
