import CercaAccounts
import CercaBase
import CercaStorage
import CercaSupport
import CercaTrackingAPI

@testable import CercaTracking

/// The tracking service on an empty store.
struct TrackingSite: Sendable {
    /// Someone who has activated, and is signed in.
    struct Person: Sendable {
        let visitor: Visitor
        let member: Member

        var id: Int { member.id }
    }

    let site: SiteFixture
    let service: TrackingService

    init(_ engine: Engine = .sqlite, zone: String = "America/Guayaquil", flags: [String] = []) async throws {
        site = try await SiteFixture([TrackingService.self], on: engine, flags: ["--time-zone", zone] + flags)
        service = try site.service()
    }

    var tracking: Tracking { service.tracking }
    var clock: SimulatedClock { site.clock }

    /// The administrator of a new network, which wants a fix every 30 seconds.
    func administrator(_ name: String = "Ada Admin", network: String = "Field team") async throws -> Person {
        let id: Int = try await tracking.database.write {
            try $0.value(
                "INSERT INTO networks (name, interval_seconds, created_at) VALUES (\(network), 30, \(tracking.now)) RETURNING id"
            )
        }
        return try await person(name, in: id, as: site.visitor(.networkMember, .networkAdministrator), isSharing: false)
    }

    /// A member of that administrator's network.
    func member(_ name: String = "Mo Member", of administrator: Person, isSharing: Bool = true) async throws -> Person {
        try await person(
            name, in: administrator.member.networkID, as: site.visitor(.networkMember), isSharing: isSharing)
    }

    /// A fix near Quito, taken that long ago.
    func fix(ago: Duration = .zero, latitude: Double = -0.2298, longitude: Double = -78.5249) -> Fix {
        Fix(time: clock.now - ago, latitude: latitude, longitude: longitude, accuracy: 8)
    }

    @discardableResult
    func store(_ fixes: [Fix], of person: Person, from source: Point.Source = .device) async throws -> Tally {
        try await Positions(tracking).store(fixes, of: person.id, from: source)
    }

    func points(of person: Person) async throws -> [Point] {
        try await tracking.database.read { try $0.points(of: person.id) }
    }

    func pin(of person: Person) async throws -> Point? {
        try await tracking.database.read { try $0.pins(where: "members.id = \(person.id)")[person.id] }
    }

    private func person(_ name: String, in network: Int, as visitor: Visitor, isSharing: Bool) async throws -> Person {
        guard let account = visitor.account else { throw Failure("the visitor has no account") }
        let member = try await tracking.database.write { transaction in
            let id: Int = try transaction.value(
                """
                INSERT INTO members (network_id, name, email, language, words, is_administrator, account_id, invited_at)
                VALUES (\(network), \(name), \(account.email.description), 'en', \(name.lowercased()),
                \(account.holds(.networkAdministrator)), \(account.id), \(tracking.now)) RETURNING id
                """)
            return try transaction.member(id)
        }
        guard let member else { throw Failure("the member was not added") }
        return Person(
            visitor: visitor, member: isSharing ? try await Sharing(tracking).turn(on: true, for: member.id) : member)
    }
}
