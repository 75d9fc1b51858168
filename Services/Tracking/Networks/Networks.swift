import CercaAccounts
import CercaBase
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Making networks, and choosing who administers them.
package struct Networks: Sendable {
    private typealias Say = NetworkWords

    static let intervals = 1...3600
    static let usualInterval = 30

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    private var members: Members { Members(tracking) }

    /// Gives its first administrator, who is mailed a code.
    package func create(_ new: NewNetwork, by actor: String) async throws -> Members.Invited {
        let settings = try Self.checked(new.settings)
        let details = try MemberDetails(new.administrator, fallback: tracking.context.brand.language)
        let letterhead = try await tracking.letterhead()
        return try await tracking.database.write { transaction in
            let id: Int = try transaction.value(
                """
                INSERT INTO networks (name, interval_seconds, created_at)
                VALUES (\(settings.name), \(settings.intervalSeconds), \(tracking.now)) RETURNING id
                """)
            try tracking.audit.record(Say.created, by: actor, about: settings.name, in: transaction)
            return try members.add(
                details, to: transaction.lockNetwork(id), isAdministrator: true, by: actor, on: letterhead,
                in: transaction)
        }
    }

    @discardableResult
    func change(_ id: Int, to settings: NetworkSettings, by actor: String) async throws -> Network {
        let settings = try Self.checked(settings)
        return try await tracking.database.write { transaction in
            try transaction.execute(
                "UPDATE networks SET name = \(settings.name), interval_seconds = \(settings.intervalSeconds) WHERE id = \(id)"
            )
            try tracking.audit.record(Say.changed, by: actor, about: settings.name, in: transaction)
            return try transaction.lockNetwork(id)
        }
    }

    /// With every member, as if each were removed.
    func remove(_ id: Int, by actor: String) async throws {
        let accounts = try await tracking.database.write { transaction in
            let network = try transaction.lockNetwork(id)
            let all = try transaction.members(where: "network_id = \(id)", "\(postgres: "FOR NO KEY UPDATE")")
            let accounts = try all.compactMap { try members.delete($0, by: actor, in: transaction) }
            try transaction.execute("DELETE FROM networks WHERE id = \(id)")
            try tracking.audit.record(Say.removed, by: actor, about: network.name, in: transaction)
            return accounts
        }
        for account in accounts { try await members.alignRoles(of: account) }
    }

    /// Someone who is in the network already is promoted, and sent a new code if they are pending.
    @discardableResult
    package func addAdministrator(_ profile: Profile, to id: Int, by actor: String) async throws -> Members.Invited {
        let details = try MemberDetails(profile, fallback: tracking.context.brand.language)
        let letterhead = try await tracking.letterhead()
        let invited = try await tracking.database.write { transaction in
            let network = try transaction.lockNetwork(id)
            let known = try transaction.members(where: "network_id = \(id) AND email = \(details.email.description)")
            guard let found = known.first else {
                try members.requireRoom(for: 1, in: network, transaction)
                return try members.add(
                    details, to: network, isAdministrator: true, by: actor, on: letterhead, in: transaction)
            }
            let member = try setAdministers(true, found, by: actor, in: transaction)
            guard member.isPending else { return Members.Invited(member: member, code: nil) }
            let code = try Activation(tracking).mailCode(to: member, of: network, on: letterhead, in: transaction)
            return Members.Invited(member: member, code: code)
        }
        try await alignRoles(of: invited.member.id)
        return invited
    }

    /// They stay as an ordinary member, unless they never activated and have no device.
    func dismiss(_ administrator: Int, from id: Int, by actor: String) async throws {
        try await tracking.database.write { transaction in
            try transaction.lockNetwork(id)
            let member = try transaction.lockMember(administrator, of: id)
            guard member.isAdministrator else { throw Mistake.notFound }
            try members.requireSuccessor(to: member, in: transaction)
            if member.isPending, member.sharing == .unset {
                _ = try members.delete(member, by: actor, in: transaction)
            } else {
                try setAdministers(false, member, by: actor, in: transaction)
            }
        }
        try await alignRoles(of: administrator)
    }

    /// Those whose name, or whose administrators, match.
    func find(_ listing: Listing) async throws -> [NetworkOverview] {
        try await tracking.database.read { transaction in
            let administrators = Dictionary(
                grouping: try transaction.members(where: "is_administrator"), by: \.networkID)
            let matching = try transaction.rows("SELECT * FROM networks ORDER BY name, id").map(Network.init).filter {
                listing.matches($0.name, administrators[$0.id, default: []].map(\.signature).joined(separator: " "))
            }
            return try listing.window(of: matching).map(transaction.overview)
        }
    }

    func overview(of id: Int) async throws -> NetworkOverview {
        try await tracking.database.read { transaction in
            guard let network = try transaction.network(id) else { throw Mistake.notFound }
            return try transaction.overview(of: network)
        }
    }

    @discardableResult
    private func setAdministers(_ administers: Bool, _ member: Member, by actor: String, in transaction: Transaction)
        throws -> Member
    {
        guard member.isAdministrator != administers else { return member }
        try transaction.execute("UPDATE members SET is_administrator = \(administers) WHERE id = \(member.id)")
        let action = administers ? MemberActions.addedAdministrator : Say.dismissed
        try History(tracking).record(action, by: actor, about: member, in: transaction)
        if !administers { try tracking.live.end(reader: member.key, in: transaction) }
        return try transaction.lockMember(member.id, of: member.networkID)
    }

    private func alignRoles(of member: Int) async throws {
        let accounts = try await tracking.database.read {
            try $0.values(
                "SELECT account_id FROM members WHERE id = \(member) AND account_id IS NOT NULL", as: String.self)
        }
        for account in accounts { try await members.alignRoles(of: account) }
    }

    private static func checked(_ settings: NetworkSettings) throws(Mistake) -> NetworkSettings {
        let name = settings.name.trimmed.composed
        try Mistake.checkLine(name, limit: 100, field: "network")
        guard intervals.contains(settings.intervalSeconds) else { throw Say.badInterval }
        return NetworkSettings(name: name, intervalSeconds: settings.intervalSeconds)
    }
}
