import CercaAccounts
import CercaBase
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Adding, finding, editing and removing the members of a network. What another network or account holds never shows.
package struct Members: Sendable {
    /// Someone who has just been mailed a code.
    package struct Invited: Sendable {
        package let member: Member
        /// For an operator's eyes only. Nil if they had activated already.
        package let code: String?
    }

    static let limit = 20_000

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// They are pending until they enter the code.
    @discardableResult
    package func add(_ profile: Profile, to network: Int, by actor: String) async throws -> Invited {
        let details = try MemberDetails(profile, fallback: tracking.context.brand.language)
        let letterhead = try await tracking.letterhead()
        return try await tracking.database.write { transaction in
            let network = try transaction.lockNetwork(network)
            try requireRoom(for: 1, in: network, transaction)
            return try add(details, to: network, by: actor, on: letterhead, in: transaction)
        }
    }

    /// The network must be locked.
    func add(
        _ details: MemberDetails, to network: Network, isAdministrator: Bool = false, by actor: String,
        on letterhead: Letterhead, in transaction: Transaction
    ) throws -> Invited {
        let added = try transaction.values(
            """
            INSERT INTO members (network_id, name, email, phone, language, words, is_administrator, invited_at)
            VALUES (\(network.id), \(details.name), \(details.email.description), \(details.phone),
            \(details.language.rawValue), \(details.words), \(isAdministrator), \(tracking.now))
            ON CONFLICT DO NOTHING RETURNING id
            """, as: Int.self)
        guard let id = added.first, let member = try transaction.member(id) else { throw MemberMistakes.alreadyHere }
        let action = isAdministrator ? MemberActions.addedAdministrator : MemberActions.added
        try tracking.audit.record(action, by: actor, about: "\(member.email), \(network.name)", in: transaction)
        let code = try Activation(tracking).mailCode(to: member, of: network, on: letterhead, in: transaction)
        return Invited(member: member, code: code)
    }

    func requireRoom(for count: Int, in network: Network, _ transaction: Transaction) throws {
        guard try transaction.memberCount(of: network.id) + count <= Self.limit else { throw MemberMistakes.full }
    }

    func find(_ listing: Listing, in network: Int) async throws -> [Member] {
        try await tracking.database.read {
            try $0.members(
                where: "network_id = \(network) AND \(SQL.words(holding: listing.search))",
                "LIMIT \(listing.size + 1) OFFSET \(listing.offset)")
        }
    }

    func member(_ id: Int, of network: Int) async throws -> Member {
        guard let member = try await tracking.database.read({ try $0.member(id) }), member.networkID == network else {
            throw Mistake.notFound
        }
        return member
    }

    /// An address can be corrected only until it has been used, so that nobody is put in another's place.
    @discardableResult
    func edit(_ id: Int, of network: Int, to profile: Profile, by actor: String) async throws -> Member {
        let letterhead = try await tracking.letterhead()
        return try await tracking.database.write { transaction in
            let network = try transaction.lockNetwork(network)
            let member = try transaction.lockMember(id, of: network.id)
            let details = try MemberDetails(profile, known: member)
            let email = details.email.description
            if email != member.email {
                guard member.canChangeAddress else { throw MemberMistakes.addressFixed }
                guard try transaction.members(where: "network_id = \(network.id) AND email = \(email)").isEmpty else {
                    throw MemberMistakes.alreadyHere
                }
            }
            try transaction.execute(
                """
                UPDATE members SET name = \(details.name), email = \(email), phone = \(details.phone),
                language = \(details.language.rawValue), words = \(details.words) WHERE id = \(id)
                """)
            let changed = try transaction.lockMember(id, of: network.id)
            if email != member.email {
                try Activation(tracking).mailCode(to: changed, of: network, on: letterhead, in: transaction)
            }
            try tracking.audit.record(MemberActions.edited, by: actor, about: email, in: transaction)
            return changed
        }
    }
}

extension Member {
    var canChangeAddress: Bool { isPending && sharing == .unset && !isAdministrator }
}
