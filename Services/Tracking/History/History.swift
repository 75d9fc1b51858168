import CercaAudit
import CercaBase
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Who may see where a member has been, and the record that the member is shown of it.
package struct History: Sendable {
    package enum Viewer: Sendable {
        case member(Member)
        case operatorShell
    }

    /// Paging through a list is one look.
    private static let sitting = Duration.minutes(10)

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// Gives the member if the viewer is that member, administers their network, or is the operator. For anyone else
    /// there is no such member. Someone else's look is audited and shown to the member as `what`: "Looked at trips".
    @discardableResult
    package func allow(_ viewer: Viewer, toSee id: Int, what: Phrase) async throws -> Member {
        if case .member(let member) = viewer, member.id == id { return member }
        return try await tracking.database.write { try allow(viewer, toSee: id, what: what, in: $0) }
    }

    /// The same, in a transaction that writes.
    @discardableResult
    package func allow(_ viewer: Viewer, toSee id: Int, what: Phrase, in transaction: Transaction) throws -> Member {
        guard let member = try transaction.member(id) else { throw Mistake.notFound }
        var actor = "shell"
        if case .member(let known) = viewer {
            if known.id == id { return member }
            guard let present = try transaction.member(known.id), present.isAdministrator,
                present.networkID == member.networkID
            else { throw Mistake.notFound }
            actor = present.signature
        }
        let recent = try transaction.rows(
            """
            SELECT 1 FROM member_records WHERE member_id = \(id) AND time > \(tracking.now - Self.sitting)
            AND actor = \(actor) AND action = \(JSON.encode(what).text)
            """)
        if recent.isEmpty { try record(what, by: actor, about: member, isLook: true, in: transaction) }
        return member
    }

    /// Writes to the audit trail, and to the list that the member sees.
    func record(
        _ action: Phrase, by actor: String, about member: Member, isLook: Bool = false, in transaction: Transaction
    )
        throws
    {
        let words = ([actor] + Language.allCases.map { action[$0] }).joined(separator: " ").folded
        try transaction.execute(
            """
            INSERT INTO member_records (member_id, time, actor, action, is_look, words)
            VALUES (\(member.id), \(tracking.now), \(actor), \(JSON.encode(action).text), \(isLook), \(words))
            """)
        try tracking.audit.record(action, by: actor, about: member.email, in: transaction)
    }

    /// The newest first, and one more than the page holds.
    func records(of member: Int, _ listing: Listing, in language: Language) async throws -> [HistoryRecord] {
        try await tracking.database.read { transaction in
            try transaction.rows(
                """
                SELECT * FROM member_records WHERE member_id = \(member) AND \(SQL.words(holding: listing.search))
                ORDER BY time DESC, id DESC LIMIT \(listing.size + 1) OFFSET \(listing.offset)
                """
            ).map { row in
                let action = try JSON.decode(Phrase.self, from: Array(row.get("action", as: String.self).utf8))
                return try HistoryRecord(
                    time: row.get("time"), actor: row.get("actor"), action: action[language], isLook: row.get("is_look")
                )
            }
        }
    }

    /// Deletes every point of the member, and whatever other features made of them. Gives how many there were.
    @discardableResult
    package func erase(_ id: Int) async throws -> Int {
        try await tracking.database.write { transaction in
            guard let member = try transaction.lockMember(id) else { throw Mistake.notFound }
            let count = try transaction.execute("DELETE FROM points WHERE member_id = \(id)")
            for listener in tracking.listeners { try listener.historyErased(by: member, tracking, in: transaction) }
            let action = Phrase(en: "Erased the history", es: "Borró el historial", pt: "Apagou o histórico")
            try record(action, by: member.signature, about: member, in: transaction)
            return count
        }
    }
}

extension Member {
    /// How records name them. Anyone can choose any name, so the address goes with it.
    var signature: String { "\(name) (\(email))" }
}
