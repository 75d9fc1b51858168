import CercaBase
import CercaStorage
import CercaText
import CercaTrackingAPI

extension History {
    /// Records an administrator's look at each other member who meets the condition. It writes only when one is new.
    func recordLooks(_ what: Phrase, by viewer: Member, where condition: SQL, onceIn period: Duration = .minutes(10))
        async throws
    {
        guard viewer.isAdministrator else { return }
        let action = try JSON.encode(what).text
        let unrecorded: SQL = """
            members.id <> \(viewer.id) AND \(condition) AND NOT EXISTS (
                SELECT 1 FROM member_records WHERE member_id = members.id AND time > \(tracking.now - period)
                AND actor = \(viewer.signature) AND action = \(action))
            """
        guard try await tracking.database.read({ try !$0.members(where: unrecorded, "LIMIT 1").isEmpty }) else {
            return
        }
        try await tracking.database.write { transaction in
            try transaction.lock("looks of \(viewer.id)")
            for member in try transaction.members(where: unrecorded, "\(postgres: "FOR KEY SHARE")") {
                try record(what, by: viewer.signature, about: member, isLook: true, in: transaction)
            }
        }
    }

    /// The same, for the members on one page of a list.
    func recordLooks(_ what: Phrase, by viewer: Member, at members: [Int]) async throws {
        guard !members.isEmpty else { return }
        let any = Set(members).reduce("FALSE" as SQL) { "\($0) OR members.id = \($1)" }
        try await recordLooks(what, by: viewer, where: "(\(any))")
    }
}
