import CercaAccounts
import CercaBase
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

extension Members {
    /// With their devices, tokens and history. Administrators go only by leaving, or at the operator's word.
    package func remove(_ id: Int, from network: Int, by remover: History.Viewer) async throws {
        let account = try await tracking.database.write { transaction in
            try transaction.lockNetwork(network)
            let member = try transaction.lockMember(id, of: network)
            var actor = "shell"
            if case .member(let known) = remover {
                guard known.id == id || !member.isAdministrator else { throw MemberMistakes.isAdministrator }
                actor = known.signature
            }
            try requireSuccessor(to: member, in: transaction)
            return try delete(member, by: actor, in: transaction)
        }
        if let account { try await alignRoles(of: account) }
    }

    /// An administrator who is pending cannot replace one who is not. The network must be locked.
    func requireSuccessor(to member: Member, in transaction: Transaction) throws {
        guard member.isAdministrator else { return }
        let others = try transaction.members(
            where: "network_id = \(member.networkID) AND is_administrator AND id <> \(member.id)")
        guard others.contains(where: { member.isPending || !$0.isPending }) else {
            throw MemberMistakes.lastAdministrator
        }
    }

    /// Gives their account, whose roles must be aligned once this has committed.
    func delete(_ member: Member, by actor: String, in transaction: Transaction) throws -> Account.ID? {
        // Chat, then subscriptions, then streams: others lock them in that order, and another would deadlock.
        try transaction.excludeChat(in: member.networkID)
        try tracking.push.forget(member.key, in: transaction)
        for listener in tracking.listeners { try listener.removing(member, tracking, in: transaction) }
        try tracking.live.end(reader: member.key, in: transaction)
        try tracking.outbox.cancel(topic: Activation.topic(of: member.id), in: transaction)
        try tracking.audit.record(MemberActions.removed, by: actor, about: member.email, in: transaction)
        return try transaction.value(
            "DELETE FROM members WHERE id = \(member.id) RETURNING account_id", as: String?.self)
    }

    /// Makes the account's roles and tokens follow its membership. They are in another store and so may lag, which is
    /// why every route asks for the membership too.
    func alignRoles(of account: Account.ID) async throws {
        let accounts = try await tracking.context.accounts()
        guard try await accounts.account(id: account) != nil else { return }
        let member = try await tracking.database.read { try $0.members(where: "account_id = \(account)").first }
        let all: Set = [Role.networkMember.id, Role.networkAdministrator.id]
        try await accounts.changeRoles(
            adding: member?.roles ?? [], removing: all.subtracting(member?.roles ?? []), of: account,
            by: .service(TrackingService.name))
        if member == nil { try await accounts.endTokens(of: account, for: TrackingService.name) }
    }

    /// Someone whose account was deleted can no longer reach their switch, so they must not go on being followed.
    func removeThoseWithoutAccounts() async throws {
        let linked = try await tracking.database.read {
            try $0.values("SELECT account_id FROM members WHERE account_id IS NOT NULL", as: String.self)
        }
        let existing = try await tracking.context.accounts().accounts(ids: linked)
        for account in linked where existing[account] == nil {
            try await tracking.database.write { try removeHolder(of: account, in: $0) }
        }
    }

    private func removeHolder(of account: Account.ID, in transaction: Transaction) throws {
        guard let found = try transaction.members(where: "account_id = \(account)").first else { return }
        try transaction.lockNetwork(found.networkID)
        guard let member = try transaction.lockMember(found.id) else { return }
        _ = try delete(member, by: TrackingService.name, in: transaction)
        let others = try transaction.members(where: "network_id = \(member.networkID) AND is_administrator")
        guard others.isEmpty else { return }
        // The network keeps a pending administrator, whom a superuser can send a code or replace.
        try transaction.execute(
            """
            INSERT INTO members (network_id, name, email, language, words, is_administrator, invited_at)
            VALUES (\(member.networkID), \(member.name), \(member.email), \(member.language.rawValue),
            \(member.signature.folded), TRUE, \(tracking.now))
            """)
    }
}

extension Member {
    var roles: Set<Role.ID> { Set([Role.networkMember.id] + (isAdministrator ? [Role.networkAdministrator.id] : [])) }
}
