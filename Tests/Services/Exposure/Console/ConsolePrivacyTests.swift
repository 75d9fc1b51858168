import CercaBase
import CercaExposureAPI
import CercaStorage
import CercaSupport
import DP3T
import Testing

struct ConsolePrivacyTests {
    @Test(arguments: Engine.allCases)
    func `a pending test is sealed, and reading it is audited`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let link = clinic.newLink()
        let path = try await clinic.register(link)
        for page in [path, "/admin/console/tests?q=nunez", "/admin/console/api/tests"] {
            let text = try await clinic.staff.get(page).text
            #expect(text.contains("Ana Núñez") && !text.contains(link.key.bytes.base64))
        }
        #expect(try await clinic.actions().count { $0.contains("Read pending tests") } == 3)
        let texts = ["Núñez", "nunez", "LAB-7741", link.id.uuidString, link.key.bytes.base64]
        #expect(try await !clinic.holds(texts.map { Array($0.utf8) } + [link.key.bytes]))
        #expect(clinic.staff.cookies.current["cerca_scan"] == nil)
    }

    @Test(arguments: Engine.allCases)
    func `once keys are published, the store is the same whoever they belonged to`(engine: Engine) async throws {
        let keys = (0..<4).map { _ in DayKey(day: ExposureFixture.start.day) }
        var traces: [[[SQLValue]]] = []
        // The same two keys are published, but for other patients, decided at other times.
        for (order, results) in [
            ([0, 1, 2, 3], [true, true, false, false]), ([3, 1, 2, 0], [false, true, false, true]),
        ] {
            let clinic = try await Clinic(engine)
            var paths: [String] = []
            for (patient, key) in order.enumerated() {
                let link = PatientLink(key: keys[key], id: clinic.newLink().id)
                paths.append(try await clinic.register(link, name: "Patient \(patient)", test: "Swab \(patient)"))
            }
            for (path, isPositive) in zip(paths, results) {
                clinic.site.clock.advance(by: .minutes(7))
                try await clinic.decide(path, isPositive ? "positive" : "negative")
            }
            #expect(try await Set(clinic.release()) == Set(keys.prefix(2)))
            try await clinic.site.runJobs()
            let dump = try await clinic.database.dump()
            let others = Set(dump.filter { !$0.value.isEmpty }.keys).subtracting([
                "schema_migrations", "secret_fingerprints", "open_batch", "key_list", "export_window",
            ])
            #expect(others == ["audit", "batches", "published_keys"])
            let digests = dump["published_keys", default: []].compactMap { [UInt8](sqlValue: $0[0])?.hex }
            #expect(digests == digests.sorted())
            // Each has a space, so that the batches' base64 signatures cannot spell it by chance.
            let labels: [Substring] = ["Patient ", "Swab "]
            #expect(try await !clinic.holds((paths.map { $0.suffix(32) } + labels).map { Array($0.utf8) }))
            traces.append(
                try await clinic.database.read {
                    try $0.rows("SELECT id, time, action, subject FROM audit ORDER BY id").map(\.values)
                        + $0.rows("SELECT release_time, body FROM batches ORDER BY release_time").map(\.values)
                })
        }
        #expect(traces[0] == traces[1])
    }

    @Test(.enabled(if: Environment.postgresFolder != nil, "needs PostgreSQL, which Tests/run.sh starts"))
    func `no published key shares a transaction with the audit trail or a code`() async throws {
        let clinic = try await Clinic(.postgres)
        for _ in 0..<2 { try await clinic.decide(clinic.register(clinic.newLink())) }
        try await clinic.upload(clinic.newLink().key, code: clinic.issue(reference: "A-1").digits)
        func writers(of table: String) async throws -> Set<String> {
            try await Set(clinic.database.read { try $0.values("SELECT xmin::text FROM \(table: table)") })
        }
        let arrivals = try await writers(of: "pending_keys")
        #expect(try await clinic.release().count == 3 && arrivals.count == 3)
        #expect(try await writers(of: "published_keys").count == 1)
        let personal = try await arrivals.union(writers(of: "audit")).union(writers(of: "issued_codes"))
        for table in try await clinic.database.dump().keys where !["audit", "issued_codes"].contains(table) {
            #expect(try await writers(of: table).isDisjoint(with: personal), "\(table)")
        }
    }

    @Test(arguments: Engine.allCases)
    func `a reference is sealed, and goes when its code is used`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let code = try await clinic.issue(reference: "Folio-5521")
        #expect(try await clinic.staff.get("/admin/console/codes?q=folio-5521").text.contains(code.path))
        #expect(try await !clinic.holds(["Folio-5521", code.digits].map { Array($0.utf8) }))
        let before = try await clinic.database.dump()
        clinic.site.clock.advance(by: .minutes(3))
        try await clinic.upload(clinic.newLink().key, code: code.digits)
        let after = try await clinic.database.dump()
        #expect(
            after["codes"] == [] && ["issued_codes", "audit", "daily_counts"].allSatisfy { after[$0] == before[$0] })
        let page = try await clinic.staff.get(code.path).text
        #expect(page.contains(">Used<") && !page.contains("Folio"))
    }
}
