import CercaBase
import CercaCampusAPI
import CercaStorage

extension Contacts {
    /// Marks the notified contacts whose records no longer bear out what they were told, so that their dates stand until
    /// an officer decides. Otherwise a member who deleted a stay, or a new term's enrolments, would end a quarantine.
    /// With `mayRelease` nobody new is marked. A mark goes when the evidence is back.
    func keepOrders(ofCase id: Int, mayRelease: Bool, in transaction: Transaction) throws {
        let rows = try transaction.rows(
            """
            SELECT id, is_kept, exposed_at, told_exposed_at, \(Self.hasEvidence) AS has_evidence FROM contacts
            WHERE case_id = \(id) AND state = 'notified'
                AND (is_kept OR \(!mayRelease) AND (NOT \(Self.hasEvidence) OR exposed_at < told_exposed_at))
            """)
        for row in rows {
            let exposed = try campus.time.day(of: row.get("exposed_at"))
            let told = try campus.time.day(of: row.get("told_exposed_at"))
            let (hasEvidence, wasKept): (Bool, Bool) = try (row.get("has_evidence"), row.get("is_kept"))
            let isKept = !hasEvidence || exposed < told
            guard isKept != wasKept else { continue }
            let contact: Int = try row.get("id")
            try transaction.execute("UPDATE contacts SET is_kept = \(isKept) WHERE id = \(contact)")
        }
    }

    /// After an override: tells a notified contact whose latest notice no longer says what holds for them.
    func correctNotice(of person: Person.ID, to standing: Standing, in transaction: Transaction) throws {
        let rows = try transaction.rows(
            """
            SELECT c.id, c.person_id, c.letter_id, c.last_day, n.home_until
            FROM contacts AS c JOIN notices AS n ON n.person_id = c.person_id
            WHERE c.person_id = \(person) AND c.state = 'notified' AND NOT \(Notices.isReplaced)
                AND (c.last_day >= \(campus.today) OR n.id = c.notice_id AND n.home_until >= \(campus.today))
            """)
        let drafts: [NoticeDraft] = try rows.compactMap { row in
            guard try row.get("home_until", as: UTCDay?.self) != standing.lastDay else { return nil }
            return try NoticeDraft(standing == .free ? .release : .change, about: row, until: row.get("last_day"))
        }
        try Notices(campus).send(drafts, in: transaction)
    }
}
