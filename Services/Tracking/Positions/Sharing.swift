import CercaBase
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The switch, which is the member's own.
package struct Sharing: Sendable {
    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// The member's own choice.
    @discardableResult
    package func turn(on isOn: Bool, for id: Int) async throws -> Member {
        try await tracking.database.write { transaction in
            guard let member = try transaction.lockMember(id) else { throw Mistake.notFound }
            return try set(isOn ? .on : .off, for: member, by: member.signature, in: transaction)
        }
    }

    /// The member must be locked.
    func set(_ state: Member.Sharing, for member: Member, by actor: String, in transaction: Transaction) throws
        -> Member
    {
        guard state != member.sharing else { return member }
        let (now, id) = (tracking.now, member.id)
        try transaction.execute("UPDATE members SET sharing = \(state.rawValue) WHERE id = \(id)")
        if state == .off || member.sharing == .off {
            // Most apps give whole seconds, so the second in which sharing resumes counts as shared.
            let time = state == .off ? now : now.roundedDown(to: .seconds(1))
            try transaction.execute("UPDATE members SET switched_at = \(time) WHERE id = \(id)")
            try transaction.execute(
                state == .off
                    ? "INSERT INTO pauses VALUES (\(id), \(time), NULL)"
                    : "UPDATE pauses SET ended_at = \(time) WHERE member_id = \(id) AND ended_at IS NULL")
        }
        let action = state == .on ? Self.turnedOn : Self.turnedOff
        try History(tracking).record(action, by: actor, about: member, in: transaction)
        let changed = try transaction.member(id) ?? member
        for listener in tracking.listeners { try listener.sharingChanged(for: changed, tracking, in: transaction) }
        return changed
    }

    private static let turnedOn = Phrase(
        en: "Recorded consent and turned sharing on", es: "Registró el consentimiento y empezó a compartir",
        pt: "Registrou o consentimento e ligou o compartilhamento")
    private static let turnedOff = Phrase(
        en: "Turned sharing off", es: "Dejó de compartir", pt: "Desligou o compartilhamento")
}
