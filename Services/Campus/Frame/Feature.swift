import CercaAccounts
import CercaCampusAPI
import CercaCommands
import CercaJobs
import CercaPages
import CercaStorage

/// One part of the service. Its tables name people with `ON DELETE CASCADE`, so that erasing someone reaches them all.
protocol Feature: Sendable {
    static var options: [OptionSpec] { get }
    static var commands: [Command] { get }

    init(_ campus: Campus, invocation: Invocation) throws

    var jobs: [Job] { get }

    func addPages(to routes: inout SiteRoutes)

    /// Its part of a member's home page.
    func homeCard(for person: Person) async throws -> HTML

    /// What it holds about someone, by heading, for their own copy. It must never name or date whom they caught it from.
    func copy(of person: Person, in transaction: Transaction) throws -> [String: any Encodable & Sendable]

    /// Deletes what is past its retention.
    func removeExpired(in transaction: Transaction) throws

    func examine() async throws -> [Finding]
}

extension Feature {
    static var options: [OptionSpec] { [] }
    static var commands: [Command] { [] }
    var jobs: [Job] { [] }

    func homeCard(for _: Person) async throws -> HTML { "" }

    func copy(of _: Person, in _: Transaction) throws -> [String: any Encodable & Sendable] { [:] }

    func removeExpired(in _: Transaction) throws {}

    func examine() async throws -> [Finding] { [] }
}
