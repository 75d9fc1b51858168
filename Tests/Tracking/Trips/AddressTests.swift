import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct AddressTests {
    /// Answers as Nominatim does, and keeps what it was asked.
    private final class Geocoder: Sendable {
        let asked = Locked<[String]>([])
        let answer = Locked(Response.text(#"{"display_name": "Calle Inventada 12, Quito", "lat": "-0.2"}"#))
        let server: HTTPServer

        init() throws {
            var routes = Routes()
            routes.get("reverse", as: .anyone) { [asked, answer] request in
                asked.withLock { $0.append("\(request.headers["User-Agent"] ?? "") \(request.target)") }
                return answer.current
            }
            server = try HTTPServer(routes, on: .loopback(), settings: HTTPServer.Settings())
        }
    }

    private func address(_ latitude: Double, _ longitude: Double = -78.52495, for person: TrackingSite.Person)
        async throws -> Address
    {
        try await person.visitor.json(
            "/tracking/api/addresses", AddressRequest(latitude: latitude, longitude: longitude))
    }

    @Test(arguments: Engine.allCases)
    func `the network's smallest place comes first, then the nearest town, then the position`(engine: Engine)
        async throws
    {
        let site = try await TrackingSite(engine)
        let (boss, outsider) = (try await site.administrator(), try await site.administrator(network: "Other"))
        try await site.tracking.database.write { transaction in
            for (name, radius) in [("Campus", 1000.0), ("Gate", 50)] {
                try transaction.execute(
                    """
                    INSERT INTO places (network_id, name, latitude, longitude, radius)
                    VALUES (\(boss.member.networkID), \(name), -0.25, -78.52495, \(radius))
                    """)
            }
        }
        #expect(try await address(-0.25, for: boss) == Address("Gate", from: .place))
        #expect(try await address(-0.255, for: boss).text == "Campus")
        let town = try await address(-0.25, for: outsider)
        #expect(town.text == "2.2 km south of Quito, Pichincha, Ecuador" && town.credit == "GeoNames, CC BY 4.0")
        #expect(try await address(-40, -130, for: boss) == Address("-40, -130", from: .coordinates))
        let impossible = AddressRequest(latitude: 91, longitude: 0)
        #expect(try await boss.visitor.call("/tracking/api/addresses", impossible).status == .badRequest)
    }

    @Test func `without GeoNames, positions are still named, and doctor says what to install`() async throws {
        let folder = try TemporaryFolder()
        let site = try await TrackingSite(flags: ["--geonames", folder.path])
        #expect(try await address(-0.25, for: site.administrator()).source == .coordinates)
        #expect(
            try await site.service.examine().contains { !$0.isHealthy && $0.detail.contains("libtimezonemap-data") })
    }

    @Test(arguments: Engine.allCases)
    func `Nominatim is asked once a second, never twice or in bulk, and left alone when it fails`(engine: Engine)
        async throws
    {
        let geocoder = try Geocoder()
        let site = try await TrackingSite(engine, flags: ["--nominatim-url", geocoder.server.url])
        let member = try await site.member(of: site.administrator())
        func cached() async throws -> Int {
            try await site.tracking.database.read { try $0.value("SELECT COUNT(*) FROM cached_addresses") }
        }
        #expect(try await address(-0.229_851, for: member) == Address("Calle Inventada 12, Quito", from: .nominatim))
        #expect(try await address(-0.3, for: member).source == .geoNames)
        site.clock.advance(by: .seconds(1))
        #expect(try await address(-0.229_86, for: member).source == .nominatim)
        try await site.store(site.drive(from: site.clock.now - .hours(1), minutes: 10), of: member)
        let trip = try #require(try await member.visitor.json("/tracking/api/trips", as: TripList.self).trips.first)
        #expect(try await member.visitor.get(trip.path).text.contains("© OpenStreetMap contributors"))
        let asked = try #require(geocoder.asked.current.first)
        #expect(geocoder.asked.current.count == 1 && asked.hasPrefix("Cerca/") && asked.contains("&lat=-0.2299&lon="))

        geocoder.answer.withLock { $0 = .text("busy", status: .serviceUnavailable) }
        for wait in [0, 30, 30] {
            site.clock.advance(by: .seconds(wait))
            #expect(try await address(-0.3, for: member).source == .geoNames)
        }
        #expect(geocoder.asked.current.count == 3)
        geocoder.answer.withLock { $0 = .text(#"{"error": "Unable to geocode"}"#) }
        for _ in 0..<2 {
            site.clock.advance(by: .minutes(1))
            #expect(try await address(-0.3, for: member).source == .geoNames)
        }
        #expect(try await cached() == 2 && geocoder.asked.current.count == 4)

        site.clock.advance(by: Nominatim.retention - .minutes(2))
        try await site.site.runJobs()
        #expect(try await cached() == 1)
        try await History(site.tracking).erase(member.id)
        #expect(try await cached() == 0)
    }
}
