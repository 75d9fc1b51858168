import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

extension ContactSelection {
    /// What a list's query may hold.
    static let query = [
        "case": "A case's id.", "state": "pending, notified, unacknowledged, in-doubt, dismissed or released.",
        "evidence": "The strongest evidence: residence, encounter, room or class.", "q": "Words to search for.",
    ]
    static let unacknowledgedState = "unacknowledged"
    static let inDoubtState = "in-doubt"

    /// Everything that a list's query matches.
    init(filter form: Form) throws {
        func isGiven(_ name: String) -> Bool { form[name]?.isEmpty == false }
        let isUnacknowledged = form["state"] == Self.unacknowledgedState
        self.init(allOfCase: isGiven("case") ? try Self.number(form["case"] ?? "", in: "case") : nil)
        if isUnacknowledged {
            unacknowledged = true
        } else if form["state"] == Self.inDoubtState {
            inDoubt = true
        } else if isGiven("state") {
            state = try form.choice("state", of: CaseContact.State.self)
        }
        if isGiven("evidence") { evidence = try form.choice("evidence", of: Reason.Kind.self) }
        search = try form.optionalText("q")
    }

    /// What was ticked in a list.
    init(ticked form: Form) throws {
        try self.init(filter: form)
        upTo = try form["up-to"].map { try Self.number($0, in: "up-to") }
        guard form["all"] == nil else { return }
        (all, ids) = (nil, try form.all("id").map { try Self.number($0, in: "id") })
    }

    /// True of the rows of `contacts AS c` that it selects.
    var condition: SQL {
        get throws {
            guard all == true || ids?.isEmpty == false else { throw Mistake(ContactWords.noneChosen) }
            guard ids?.count ?? 0 <= Contacts.idLimit else { throw Mistake(ContactWords.tooManyChosen, field: "ids") }
            // With its case deleted, only someone who was already told is still a contact.
            var parts: [SQL] = ["(c.case_id IS NOT NULL OR c.state IN ('notified', 'released'))"]
            if let ids { parts.append(ids.isEmpty ? "FALSE" : "c.id IN (\(list: ids.map { "\($0)" }))") }
            if let caseID { parts.append("c.case_id = \(caseID)") }
            if let state { parts.append("c.state = \(state.rawValue)") }
            if let evidence { parts.append("c.evidence = \(evidence.rawValue)") }
            if let upTo { parts.append("c.id <= \(upTo)") }
            if inDoubt == true { parts.append("c.state = 'notified' AND c.is_kept") }
            if unacknowledged == true {
                parts.append(
                    """
                    c.state = 'notified' AND EXISTS (
                        SELECT 1 FROM notices WHERE id = c.notice_id AND acknowledged_at IS NULL)
                    """)
            }
            if let search, !search.isEmpty {
                try Mistake.checkLine(search, limit: 200, field: "search")
                parts.append("EXISTS (SELECT 1 FROM people WHERE id = c.person_id AND \(SQL.words(holding: search)))")
            }
            return parts.reduce("TRUE") { "\($0) AND \($1)" }
        }
    }

    private static func number(_ text: String, in field: String) throws -> Int {
        guard let number = Int(text) else { throw Mistake(ContactWords.notAnID, field: field) }
        return number
    }
}
