import CercaAccounts
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// One part of the service. Its tables name members with `ON DELETE CASCADE`, so that a removal reaches them all.
protocol Feature: Sendable {
    static var options: [OptionSpec] { get }
    static var commands: [Command] { get }
    static var migrations: [Migration] { get }

    init(_ tracking: Tracking, invocation: Invocation) throws

    var jobs: [Job] { get }
    /// Those that need no account, such as its assets.
    var routes: Routes { get }

    func addPages(to routes: inout SiteRoutes)

    /// Its part of the home page.
    func homeCard(for membership: Membership) async throws -> HTML

    /// Deletes what is past its retention.
    func removeExpired(in transaction: Transaction) throws

    func examine() async throws -> [Finding]

    // Each hook runs in the transaction of the change, which holds the member's lock.

    /// The new points of one request or file, oldest first, and never none. Every report passes here: keep it cheap.
    static func stored(_ arrivals: [Arrival], of member: Member, _ tracking: Tracking, in transaction: Transaction)
        throws

    /// A check-in or an SOS, whether or not the member is sharing. A phone may send the same one again.
    static func received(_ signal: Signal, from member: Member, _ tracking: Tracking, in transaction: Transaction)
        throws

    /// `member.sharing` is the new state.
    static func sharingChanged(for member: Member, _ tracking: Tracking, in transaction: Transaction) throws

    /// Whatever tells where they have been must go.
    static func historyErased(by member: Member, _ tracking: Tracking, in transaction: Transaction) throws

    /// Called just before their row is deleted.
    static func removing(_ member: Member, _ tracking: Tracking, in transaction: Transaction) throws
}

extension Feature {
    static var options: [OptionSpec] { [] }
    static var commands: [Command] { [] }
    static var migrations: [Migration] { [] }
    var jobs: [Job] { [] }
    var routes: Routes { Routes() }

    func addPages(to _: inout SiteRoutes) {}

    func homeCard(for _: Membership) async throws -> HTML { "" }

    func removeExpired(in _: Transaction) throws {}

    func examine() async throws -> [Finding] { [] }

    static func stored(_: [Arrival], of _: Member, _: Tracking, in _: Transaction) throws {}

    static func received(_: Signal, from _: Member, _: Tracking, in _: Transaction) throws {}

    static func sharingChanged(for _: Member, _: Tracking, in _: Transaction) throws {}

    static func historyErased(by _: Member, _: Tracking, in _: Transaction) throws {}

    static func removing(_: Member, _: Tracking, in _: Transaction) throws {}
}
