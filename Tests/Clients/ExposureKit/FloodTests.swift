import CercaStorage
import CercaSupport
import ExposureKit
import Testing

struct FloodTests {
    @Test(arguments: ExposureProtocol.allCases)
    func `a quarter of an hour keeps a limited number of sightings, the strongest`(kind: ExposureProtocol) async throws
    {
        let (scene, random) = (try await Scene(kind), RandomSource(seed: 4))
        let other = try await scene.stage.device()
        let real = try #require(await other.beacon()).payload
        let flood = (0..<4500).map { _ in Sighting(time: scene.clock.now, payload: random.bytes(real.count), rssi: -90)
        }
        let near = (0..<3).map {
            Sighting(
                time: scene.clock.now + .minutes(5 * $0), payload: real, rssi: -55, transmitPower: -21,
                secondsSinceLastScan: 300)
        }
        #expect(try await scene.device.record(flood + near) == 4000)
        #expect(try await scene.device.record(flood) == 0)
        scene.clock.advance(by: .minutes(15))
        try await scene.stage.reportPositive(other, onset: scene.today)
        scene.stage.awaitPublication()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    @Test func `a long flood pushes out its own rows, and not a quiet time's`() async throws {
        let scene = try await Scene()
        try await scene.stage.meet(scene.device, scene.stage.device(), minutes: 15)
        let (database, start) = (try scene.database(), scene.clock.now + .hours(1))
        try await database.write {
            try $0.execute(
                """
                WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 399999)
                INSERT INTO handshakes (timestamp, sealed) SELECT \(start) + n / 4000 * 900000, x'00' FROM numbers
                """)
        }
        try await scene.stage.meet(scene.device, scene.stage.device(), minutes: 1)
        let quiet = try await database.read {
            try $0.value("SELECT count(*) FROM handshakes WHERE timestamp < \(start)", as: Int.self)
        }
        #expect(try await scene.device.status().sightings == 360_000 && quiet == 16)
    }
}
