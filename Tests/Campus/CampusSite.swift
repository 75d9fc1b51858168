import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage
import CercaSupport

/// The campus service on an empty store.
struct CampusSite: Sendable {
    let site: SiteFixture
    let service: CampusService

    init(_ engine: Engine = .sqlite, zone: String = "America/Sao_Paulo", flags: [String] = []) async throws {
        site = try await SiteFixture([CampusService.self], on: engine, flags: ["--time-zone", zone] + flags)
        service = try site.service()
    }

    var campus: Campus { service.campus }
    var clock: SimulatedClock { site.clock }

    /// Someone who is signed in and has given their consent.
    func member(email: String? = nil) async throws -> (visitor: Visitor, person: Person) {
        let visitor = try await site.visitor(.campusMember, email: email)
        guard let account = visitor.account else { throw Failure("the visitor has no account") }
        try await People(campus).consent(People(campus).person(of: account).id)
        return (visitor, try await People(campus).person(of: account))
    }

    /// Someone in the directory, who has never signed in.
    func person(_ details: PersonDetails) async throws -> Person {
        try await campus.database.write { try $0.save(details, at: campus.now).person }
    }
}
