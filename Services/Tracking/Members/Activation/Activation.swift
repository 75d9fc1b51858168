import CercaAccounts
import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaRateLimits
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The mailed code that ties a pending member to an account. No account is touched until it is entered.
package struct Activation: Sendable {
    private typealias Say = ActivationWords

    static let lifetime = Duration.days(7)
    /// Twelve of these are 60 bits. None looks like another.
    private static let alphabet = Array("23456789ABCDEFGHJKLMNPQRSTUVWXYZ")

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    static func topic(of member: Int) -> String { "activation \(member)" }

    /// After a restore, when any of them may have been used or replaced. Gives how many there were.
    static func lapseCodes(at now: Instant, in transaction: Transaction) throws -> Int {
        try transaction.execute("DELETE FROM outbox WHERE topic LIKE 'activation %'")
        return try transaction.execute(
            """
            UPDATE members SET code_digest = NULL, invited_at = \(now - lifetime)
            WHERE code_digest IS NOT NULL AND invited_at > \(now - lifetime)
            """)
    }

    /// Gives the code, which replaces any earlier one.
    @discardableResult
    func mailCode(to member: Member, of network: Network, on letterhead: Letterhead, in transaction: Transaction) throws
        -> String
    {
        // Counted for each network apart, so that the limit says nothing about another.
        let mails = FailureLimit(allowance: 5, window: .days(1), hash: hash("codes sent"))
        guard try mails.recordFailure(by: "\(network.id) \(member.email)", at: tracking.now, in: transaction) == nil
        else { throw Say.tooManyCodes(to: member.email) }
        let groups = (0..<3).map { _ in String(tracking.context.random.bytes(4).map { Self.alphabet[Int($0 % 32)] }) }
        let (code, topic) = (groups.joined(separator: "-"), Self.topic(of: member.id))
        try transaction.execute(
            "UPDATE members SET code_digest = \(digest(of: code)), invited_at = \(tracking.now) WHERE id = \(member.id)"
        )
        try tracking.outbox.cancel(topic: topic, in: transaction)
        let link = Form(["code": code]).url(at: letterhead.url + Places.activation.path)
        let text = Say.invitation(to: member, of: network, code: code, link: link)
        if let mail = letterhead.mail(to: member, subject: Say.subject, text: text) {
            try tracking.outbox.queue(mail, topic: topic, lasting: Self.lifetime, in: transaction)
        }
        return code
    }

    func renewLapsedCode(of member: Member, in network: Network, on letterhead: Letterhead, _ transaction: Transaction)
        throws
    {
        let lapsed = try transaction.members(
            where: "id = \(member.id) AND account_id IS NULL AND invited_at <= \(tracking.now - Self.lifetime)")
        if !lapsed.isEmpty { try mailCode(to: member, of: network, on: letterhead, in: transaction) }
    }

    @discardableResult
    func resend(to id: Int, of network: Int) async throws -> Members.Invited {
        let letterhead = try await tracking.letterhead()
        return try await tracking.database.write { transaction in
            let network = try transaction.lockNetwork(network)
            let member = try transaction.lockMember(id, of: network.id)
            guard member.isPending else { throw Say.alreadyActive }
            return try Members.Invited(
                member: member, code: mailCode(to: member, of: network, on: letterhead, in: transaction))
        }
    }

    /// `viewer` joins with the account that they are signed in to. Anyone else gets a new one, with that password.
    package func activate(_ request: ActivationRequest, as viewer: Account?, from client: some Counted) async throws
        -> (membership: Membership, account: Account)
    {
        let digest = digest(of: request.code)
        let member = try await holder(of: digest, askedBy: client)
        let account = try await account(for: member, viewer: viewer, password: request.password ?? "")
        // The roles come first: a crash after this leaves the code usable, and not a member who cannot get in.
        try await tracking.context.accounts().changeRoles(
            adding: [Role.networkMember.id], of: account.id, by: .service(TrackingService.name))
        let membership = try await tracking.database.write { try claim(member, digest, for: account, in: $0) }
        try await Members(tracking).alignRoles(of: account.id)
        return (membership, account)
    }

    private func holder(of digest: [UInt8], askedBy client: some Counted) async throws -> Member {
        let (guesses, now) = (FailureLimit(allowance: 20, window: .minutes(15), hash: hash("guesses")), tracking.now)
        let member = try await tracking.database.write { transaction in
            guard try guesses.wait(for: client, at: now, in: transaction) == nil else { throw Say.tooManyGuesses }
            let found = try transaction.members(
                where: "code_digest = \(digest) AND invited_at > \(now - Self.lifetime)")
            if found.isEmpty { _ = try guesses.recordFailure(by: client, at: now, in: transaction) }
            return found.first
        }
        guard let member else { throw Say.wrongCode }
        return member
    }

    private func account(for member: Member, viewer: Account?, password: String) async throws -> Account {
        if let viewer {
            // Single sign-on may give no address, and then the code alone shows whose the invitation is.
            guard viewer.email.description == member.email || !viewer.hasMailbox else { throw Say.anotherAddress }
            return viewer
        }
        let (accounts, service) = (try await tracking.context.accounts(), TrackingService.name)
        guard let email = MailAddress(member.email) else { throw Say.wrongCode }
        guard try await accounts.account(email)?.canBeActivated(by: service) ?? true else { throw Say.signInFirst }
        let password = try Password(new: password)
        let account = try await accounts.reserve(
            email, name: member.name, language: member.language, roles: [], until: tracking.now + .days(1),
            by: .service(service))
        return try await accounts.setFirstPassword(password, of: account.id, for: service)
    }

    private func claim(_ member: Member, _ digest: [UInt8], for account: Account, in transaction: Transaction) throws
        -> Membership
    {
        try transaction.lock("account \(account.id)")
        let network = try transaction.lockNetwork(member.networkID)
        guard try transaction.members(where: "account_id = \(account.id)").isEmpty else { throw Say.inAnotherNetwork }
        let claimed = try transaction.execute(
            """
            UPDATE members SET account_id = \(account.id), code_digest = NULL
            WHERE id = \(member.id) AND code_digest = \(digest)
            """)
        guard claimed == 1, let active = try transaction.member(member.id) else { throw Say.wrongCode }
        try tracking.outbox.cancel(topic: Self.topic(of: member.id), in: transaction)
        try History(tracking).record(MemberActions.joined, by: active.signature, about: active, in: transaction)
        return Membership(member: active, network: network)
    }

    /// Case, spaces and hyphens make no difference.
    private func digest(of code: String) -> [UInt8] {
        hash("code").digest(Array(code.prefix(100).uppercased().filter { $0.isLetter || $0.isNumber }.utf8))
    }

    private func hash(_ purpose: String) -> KeyedHash {
        KeyedHash(secret: tracking.secret, purpose: "activation \(purpose)")
    }
}
