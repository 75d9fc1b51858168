import CercaAccounts
import CercaBase
import CercaCommands
import CercaOutbox
import CercaServiceHost
import CercaStorage
import CercaTrackingAPI

struct NetworksFeature: Feature {
    private static let network = Option(
        "network", .integer(1...Int.max, name: "ID"), "An existing network. Default: their own, or else a new one.")
    private static let name = Option("network-name", .text("NAME"), "A new network's name. Default: their domain.")
    private static let interval = Option(
        "interval", .integer(Networks.intervals, name: "SECONDS"), default: Networks.usualInterval,
        "How often a new network's devices report.")

    static let commands = [
        Command(
            "add-admin", "Make someone the administrator of a network, and mail them a code.",
            options: [network.spec, name.spec, interval.spec] + MemberCommands.profileOptions + StoreLocation.options,
            operands: .one("EMAIL")
        ) { try await MemberCommands.finish(addAdministrator($0), $0) }
    ]

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func addPages(to routes: inout SiteRoutes) {
        NetworkPages(tracking: tracking).add(to: &routes)
        NetworkRoutes(tracking: tracking).add(to: &routes)
    }

    /// Running it twice makes no second network.
    private static func addAdministrator(_ invocation: Invocation) async throws -> Members.Invited {
        let profile = try MemberCommands.profile(in: invocation)
        let email = try MemberDetails(profile).email.description
        let tracking = try await Tracking.open(invocation)
        let own = try await tracking.database.read { try $0.members(where: "email = \(email) AND is_administrator") }
        if let id = try invocation[network] ?? own.first?.networkID {
            guard try await tracking.database.read({ try $0.network(id) }) != nil else {
                throw Failure("--network: there is no network \(id)")
            }
            return try await Networks(tracking).addAdministrator(profile, to: id, by: "shell")
        }
        let domain = String(email.drop { $0 != "@" }.dropFirst().prefix(100))
        let settings = try NetworkSettings(name: invocation[name] ?? domain, intervalSeconds: invocation[interval])
        return try await Networks(tracking).create(NewNetwork(settings: settings, administrator: profile), by: "shell")
    }
}
