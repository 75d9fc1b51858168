import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaStorage

extension Contacts {
    /// True of a row of `cases AS k` that warns its contacts.
    static let caseWarns: SQL = "(k.classification <> 'discarded' AND NOT k.awaits_review)"

    static let hasEvidence: SQL = "(is_found OR met_at IS NOT NULL)"
    private static let tracing = Actor.service("tracing")

    /// Brings a case's contacts into line with its findings, moves or lifts the quarantines that rest on them, and tells
    /// those people. It never orders a quarantine that no officer asked for, and lifts or shortens one only if it
    /// `mayRelease`, which is for an officer's own change.
    func settle(case id: Int, mayRelease: Bool = true, in transaction: Transaction) throws {
        try transaction.lock("tracing")
        let found = try transaction.rows(
            """
            SELECT \(Self.caseWarns) AS warns, d.quarantine_days,
                EXISTS (SELECT 1 FROM traces WHERE case_id = k.id) AS is_traced
            FROM cases AS k JOIN profiles AS d ON d.id = k.profile_id WHERE k.id = \(id)
            """)
        guard let row = found.first else { return }
        let warns: Bool = try row.get("warns")
        // A case that warns and has no trace has outlived its records, which says nothing new of its contacts.
        if try !warns || row.get("is_traced") { try copyFindings(of: id, in: transaction) }

        try keepOrders(ofCase: id, mayRelease: mayRelease, in: transaction)
        let stands: SQL = "(\(Self.hasEvidence) OR is_kept AND state = 'notified')"
        let isGone: SQL = "case_id = \(id) AND NOT (\(warns) AND \(stands))"
        try transaction.execute(
            "DELETE FROM contacts WHERE \(isGone) AND state = 'pending' AND met_at IS NULL AND notice_id IS NULL")
        var drafts = try release(
            where: "\(isGone) AND state IN ('notified', 'pending')", isWithdrawn: true, by: Self.tracing,
            in: transaction)
        if warns {
            try transaction.execute(
                """
                UPDATE contacts SET state = 'pending', is_withdrawn = FALSE
                WHERE case_id = \(id) AND is_withdrawn AND \(Self.hasEvidence)
                """)
            drafts += try followExposures(of: id, days: row.get("quarantine_days"), in: transaction)
        }
        try Notices(campus).send(drafts, in: transaction)
    }

    /// Lifts the quarantines of those contacts, and gives the notices that are due.
    func release(where condition: SQL, isWithdrawn: Bool, by actor: Actor, in transaction: Transaction) throws
        -> [NoticeDraft]
    {
        try transaction.execute(
            "DELETE FROM quarantines WHERE contact_id IN (SELECT id FROM contacts AS c WHERE \(condition))")
        let rows = try transaction.rows(
            """
            UPDATE contacts SET state = 'released', is_withdrawn = \(isWithdrawn), decided_until = \(endOfToday)
            WHERE id IN (SELECT id FROM contacts AS c WHERE \(condition)) RETURNING id, person_id, last_day, letter_id
            """)
        try campus.auditEach(
            ContactAudit.released, of: rows.map { try $0.get("person_id") }, by: actor, in: transaction)
        let today = campus.today
        let drafts: [NoticeDraft] = try rows.compactMap { row in
            guard let lastDay = try row.get("last_day", as: UTCDay?.self), lastDay >= today else { return nil }
            return try NoticeDraft(.release, about: row, until: lastDay)
        }
        // With no last day, a contact who comes back to review and goes again is not released twice.
        try transaction.execute(
            "UPDATE contacts SET last_day = NULL, advice = NULL WHERE state = 'released' AND last_day IS NOT NULL")
        return drafts
    }

    /// An order whose days are already over keeps nobody home, and one that begins again starts today.
    func keepHome(_ person: Person.ID, contact: Int, until lastDay: UTCDay, in transaction: Transaction) throws {
        let today = campus.today
        guard lastDay >= today else {
            try transaction.execute("DELETE FROM quarantines WHERE contact_id = \(contact) AND first_day > \(lastDay)")
            try transaction.execute("UPDATE quarantines SET last_day = \(lastDay) WHERE contact_id = \(contact)")
            return
        }
        try transaction.execute(
            """
            INSERT INTO quarantines AS old (contact_id, person_id, first_day, last_day, ordered_at)
            VALUES (\(contact), \(person), \(today), \(lastDay), \(campus.now))
            ON CONFLICT (contact_id) DO UPDATE SET last_day = excluded.last_day,
                ordered_at = CASE WHEN excluded.last_day > old.last_day THEN excluded.ordered_at ELSE old.ordered_at END,
                first_day = CASE WHEN old.last_day < \(today.advanced(by: -1)) THEN excluded.first_day ELSE old.first_day END
            """)
    }

    var endOfToday: Instant { campus.time.start(of: campus.today.next) }

    private func copyFindings(of id: Int, in transaction: Transaction) throws {
        // An officer's decision holds until there is something that they had not seen. Living together is no news.
        try transaction.execute(
            """
            UPDATE contacts SET state = 'pending' FROM findings AS f
            WHERE contacts.case_id = \(id) AND f.case_id = \(id) AND f.person_id = contacts.person_id
                AND state IN ('dismissed', 'released') AND NOT is_withdrawn AND (
                    f.last_at > exposed_at AND f.last_at > decided_until AND f.strongest <> 'residence'
                    OR state = 'dismissed' AND \(Self.rank(of: "f.strongest")) < \(Self.rank(of: "evidence")))
            """)
        let latest: SQL = "CASE WHEN old.met_at > excluded.exposed_at THEN old.met_at ELSE excluded.exposed_at END"
        try transaction.execute(
            """
            INSERT INTO contacts AS old (case_id, person_id, state, is_found, is_withdrawn, evidence, exposed_at, kept_from)
            SELECT f.case_id, f.person_id, 'pending', TRUE, FALSE, f.strongest, f.last_at, \(campus.now)
            FROM findings AS f WHERE f.case_id = \(id) AND NOT EXISTS (
                SELECT 1 FROM contacts AS c WHERE c.case_id = f.case_id AND c.person_id = f.person_id AND c.is_found
                    AND c.evidence = f.strongest AND c.exposed_at = f.last_at)
            ON CONFLICT (case_id, person_id) DO UPDATE
            SET is_found = TRUE, evidence = excluded.evidence, exposed_at = \(latest)
            """)
        try transaction.execute(
            """
            UPDATE contacts SET is_found = FALSE, evidence = NULL, exposed_at = coalesce(met_at, exposed_at)
            WHERE case_id = \(id) AND is_found AND NOT EXISTS (
                SELECT 1 FROM findings AS f WHERE f.case_id = \(id) AND f.person_id = contacts.person_id)
            """)
    }

    /// Reads only the contacts whose exposure, or number of days, is not what they were last told by.
    private func followExposures(of id: Int, days: Int, in transaction: Transaction) throws -> [NoticeDraft] {
        let rows = try transaction.rows(
            """
            UPDATE contacts SET told_days = \(days),
                told_exposed_at = CASE WHEN is_kept THEN told_exposed_at ELSE exposed_at END
            WHERE case_id = \(id) AND state = 'notified'
                AND (told_exposed_at <> exposed_at AND NOT is_kept OR told_days <> \(days))
            RETURNING id, person_id, told_exposed_at, advice, last_day, letter_id
            """)
        let today = campus.today
        return try rows.compactMap { row in
            let (contact, person): (Int, Person.ID) = try (row.get("id"), row.get("person_id"))
            let old: UTCDay = try row.get("last_day")
            let new = try campus.time.day(of: row.get("told_exposed_at")).advanced(by: days)
            guard new != old else { return nil }
            try transaction.execute("UPDATE contacts SET last_day = \(new) WHERE id = \(contact)")
            if try row.get("advice") == CaseContact.Advice.stayHome.rawValue {
                try keepHome(person, contact: contact, until: new, in: transaction)
            }
            try campus.auditEach(ContactAudit.moved, of: [person], by: Self.tracing, in: transaction)
            if new >= today { return try NoticeDraft(.change, about: row, until: new) }
            return old >= today ? try NoticeDraft(.release, about: row, until: old) : nil
        }
    }
}
