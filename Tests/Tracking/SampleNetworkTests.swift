import CercaBase
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import CercaTrackingDemo
import Testing

@testable import CercaTracking

struct SampleNetworkTests {
    @Test(arguments: Engine.allCases)
    func `the invented team has a past, moves, and is added only once`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let (tracking, database) = (site.tracking, site.tracking.database)
        let administrator = try await site.site.visitor(.networkAdministrator, email: "first@example.org")
        let member = try await site.site.visitor(.networkMember, email: "second@example.org")
        func start() async throws -> SampleNetwork {
            try await SampleNetwork(
                addingTo: tracking, administrator: "first@example.org", member: "second@example.org")
        }
        func counts() async throws -> [Int] {
            try await database.read { transaction in
                try ["members", "places", "check_ins", "chat_messages", "points"].map {
                    try transaction.value("SELECT count(*) FROM \(table: $0)")
                }
            }
        }
        func pins() async throws -> [Int: Point] { try await database.read { try $0.pins(where: "TRUE") } }

        _ = try await start()
        let seeded = try await counts()
        #expect(seeded.prefix(4) == [6, 5, 5, 11])
        #expect(try await administrator.get("/tracking/api/admin/trips").text.contains("Ana Ambulance"))
        #expect(try await administrator.get("/tracking/api/alerts").text.contains("arrival"))
        #expect(try await member.get("/tracking/api/trips").text.contains("Invented Clinic"))
        #expect(try await member.get("/tracking/api/chat/conversations").text.contains("Nina Nurse"))

        let restarted = try await start()
        #expect(try await counts() == seeded)
        let before = try await pins()
        let (resting, removed) = (try #require(before.keys.min()), try #require(before.keys.max()))
        try await Sharing(tracking).turn(on: false, for: resting)
        try await database.write { try $0.execute("DELETE FROM members WHERE id = \(removed)") }
        // Longer than a rest.
        site.clock.advance(by: .minutes(7))
        try await restarted.move()
        let after = try await pins()
        #expect(Set(after.keys) == Set(before.keys).subtracting([resting, removed]))
        #expect(after.allSatisfy { $1.time == tracking.now && $1.coordinate != before[$0]?.coordinate })
    }
}
