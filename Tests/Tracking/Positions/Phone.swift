import CercaBase
import CercaHTTPClient
import CercaHTTPTypes
import CercaSupport
import CercaTrackingAPI

/// A device that a member has set up.
struct Phone: Sendable {
    let setUp: DeviceSetUp
    private let owner: TrackingSite.Person
    private let sender: Visitor

    init(of owner: TrackingSite.Person, on site: TrackingSite) async throws {
        setUp = try await owner.visitor.json("/tracking/api/me/devices", NewDevice(name: "Phone", hasConsent: true))
        self.owner = owner
        sender = site.site.stranger()
    }

    /// A GET if there is no body.
    @discardableResult
    func send(_ app: App, query: String = "", body: String? = nil) async throws -> HTTPClient.Reply {
        let type =
            body?.hasPrefix("{") == true ? "application/json" : "application/x-www-form-urlencoded; charset=UTF-8"
        return try await sender.send(
            "/tracking/in/\(app.rawValue)/\(setUp.token)?\(query)", headers: ["Content-Type": type],
            body: body.map { Array($0.utf8) })
    }

    @discardableResult
    func report(at time: Instant, latitude: Double = -0.2298, longitude: Double = -78.5249, _ more: String = "")
        async throws -> HTTPStatus
    {
        try await send(.traccar, body: "id=x&lat=\(latitude)&lon=\(longitude)&timestamp=\(time.milliseconds)\(more)")
            .status
    }

    /// As its owner sees it.
    func state() async throws -> Device {
        let all: [Device] = try await owner.visitor.json("/tracking/api/me/devices")
        guard let device = all.first(where: { $0.id == setUp.id }) else { throw Failure("the device is gone") }
        return device
    }

    func troubles() async throws -> [Trouble: Int] {
        Dictionary(uniqueKeysWithValues: try await state().troubles.map { ($0.reason, $0.times) })
    }
}

extension TrackingSite {
    /// A network with one member, who has set up a phone.
    static func withPhone(_ engine: Engine = .sqlite) async throws -> (TrackingSite, Person, Phone) {
        let site = try await TrackingSite(engine)
        let member = try await site.member(of: site.administrator(), isSharing: false)
        return (site, member, try await Phone(of: member, on: site))
    }
}
