import CercaStorage
import CercaSupport
import ExposureKit
import Testing

struct ContactLimitTests {
    @Test(arguments: [(200_000, 200_000), (200_001, 180_000)])
    func `contacts are thinned once they pass their limit`(stored: Int, kept: Int) async throws {
        let scene = try await Scene()
        let (database, today) = (try scene.database(), scene.today.start)
        try await database.write {
            try $0.execute(
                """
                WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < \(stored))
                INSERT INTO contacts (date, tag, sealed) SELECT \(today), CAST(n AS BLOB), x'00' FROM numbers
                """)
        }
        // These rows cannot be opened, so matching may fail, but that comes after the thinning.
        _ = try? await scene.device.sync()
        #expect(try await database.read { try $0.value("SELECT count(*) FROM contacts", as: Int.self) } == kept)
    }
}
