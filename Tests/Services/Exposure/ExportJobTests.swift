import CercaBase
import CercaSupport
import GAEN
import Testing

struct ExportJobTests {
    /// The end of the period in which the fixture starts.
    private let first = ExposureFixture.start.roundedDown(to: .hours(2)) + .hours(2)

    /// https://github.com/google/exposure-notifications-server/issues/543
    @Test(arguments: Engine.allCases)
    func `a key that is still valid waits until two hours after it ends`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine) { $0.minimumKeys = 0 }
        let (old, current) = (service.temporaryKey(daysAgo: 1), service.temporaryKey(daysAgo: 0))
        try await service.publish([old, current])
        let free = current.end.start + .hours(2)
        for (time, expected) in [
            (first - .seconds(1), []), (first, [old]), (free - .seconds(1), [old]), (free, [old, current]),
        ] {
            service.clock.set(to: time)
            #expect(try await service.exports().flatMap(\.keys).map(\.key) == expected)
        }
    }

    /// https://github.com/google/exposure-notifications-server/issues/284
    @Test(arguments: Engine.allCases)
    func `a key on a boundary is in exactly one file`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine) { ($0.minimumKeys, $0.exportPeriod) = (0, .hours(1)) }
        let keys = (0..<2).map { _ in service.temporaryKey(daysAgo: 1) }
        for (key, time) in zip(keys, [first - .milliseconds(1), first]) {
            service.clock.set(to: time)
            try await service.publish([key])
        }
        for hour in 0..<3 {
            service.clock.set(to: first + .hours(hour))
            try await service.stage.runJobs()
        }
        #expect(try await service.exports().map { $0.keys.map(\.key) } == [[keys[0]], [keys[1]]])
        let seconds = first.seconds
        let names = [
            "exports/\(seconds - 3600)-\(seconds)-00001.zip", "exports/\(seconds)-\(seconds + 3600)-00001.zip",
        ]
        #expect(try await service.get("exports/index.txt").body.text == names.joined(separator: "\n"))
    }

    @Test func `a few keys are hidden among a thousand like them, sorted and split`() async throws {
        let service = try await ExposureFixture { $0.keysPerFile = 400 }
        let real = (1...3).map { service.temporaryKey(daysAgo: $0) }
        try await service.publish(real)
        service.clock.set(to: first)
        let files = try await service.exports()
        let all = files.flatMap(\.keys)
        #expect((1000...1102).contains(all.count) && Set(all.map(\.key)).isSuperset(of: real))
        #expect(all.map(\.key.bytes.hex) == Set(all.map(\.key.bytes.hex)).sorted())
        #expect(
            Dictionary(grouping: all, by: \.daysSinceOnset).values.map(\.count)
                == Array(repeating: all.count / 3, count: 3))
        let fake = try #require(all.first { !real.contains($0.key) }).key
        #expect(try await service.publish([fake]).outcome == service.publish([real[0]]).outcome)
        #expect(files.map(\.summary.end) == (1...3).map { first + .seconds($0) })
        #expect(files.allSatisfy { $0.summary.region == "MX" && $0.summary.batchSize == 1 && $0.keys.count <= 400 })
    }

    /// https://github.com/corona-warn-app/cwa-server/issues/650 and https://github.com/corona-warn-app/cwa-server/issues/700
    @Test(arguments: Engine.allCases)
    func `a file never changes, and leaves whole after the cut-off`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let key = service.temporaryKey(daysAgo: 1)
        try await service.publish([key])
        service.clock.set(to: first)
        let path = try #require(await service.index().first)
        let original = try await service.get(path).body
        _ = try await service.stage.service.keys.rotate(includingDP3T: true, revokingOthers: false)

        let later = try await service.replica(ahead: .days(14))
        try await later.stage.runJobs()
        #expect(try await later.index() == [path])
        #expect(try await later.get(path).body == original)
        later.clock.advance(by: .seconds(1))
        #expect(try await later.index().isEmpty)
        #expect(try await later.get(path).status == .notFound)
        later.clock.advance(by: .days(4))
        try await later.stage.runJobs()
        let dump = try await later.database.dump()
        #expect(["export_files", "exported_keys", "waiting_export_keys", "tokens"].allSatisfy { dump[$0] == [] })
    }

    @Test(arguments: Engine.allCases)
    func `a revision from a slower replica does not overtake its key`(engine: Engine) async throws {
        let slow = try await ExposureFixture(engine) { $0.minimumKeys = 0 }
        let fast = try await slow.replica(ahead: .hours(3))
        let (key, other) = (slow.temporaryKey(daysAgo: 2), slow.temporaryKey(daysAgo: 3))
        let token: String? = try await fast.publish([key], as: .likely)["revisionToken"]
        #expect(try await slow.publish([key, other], token: token)["insertedExposures"] == 2)
        slow.clock.set(to: first)
        #expect(try await slow.exports().flatMap { $0.keys + $0.revisedKeys }.map(\.key) == [other])
        slow.clock.set(to: first + .hours(4))
        let last = try #require(try await slow.exports().last)
        #expect(last.keys.map(\.key) == [key] && last.revisedKeys.map(\.key) == [key])
    }

    @Test(arguments: Engine.allCases)
    func `each key is exported once whatever the replicas' clocks say`(engine: Engine) async throws {
        let slow = try await ExposureFixture(engine) { $0.minimumKeys = 0 }
        let (twin, fast) = (try await slow.replica(), try await slow.replica(ahead: .hours(3)))
        let keys = (0..<40).map { _ in slow.temporaryKey(daysAgo: 2) }
        _ = try await concurrently(4) { worker in
            for index in stride(from: worker, to: keys.count, by: 4) {
                let replies = try await concurrently(2) { try await [slow, twin][$0].publish([keys[index]]) }
                #expect(replies.contains { $0.outcome == "200" })
                fast.clock.advance(by: .minutes(45))
                _ = try await fast.index()
            }
        }
        fast.clock.advance(by: .hours(2))
        #expect(
            try await fast.exports().flatMap(\.keys).map(\.key.bytes.hex).sorted() == keys.map(\.bytes.hex).sorted())
    }

    @Test(.enabled(if: Environment.postgresFolder != nil, "needs PostgreSQL, which Tests/run.sh starts"))
    func `nothing groups exported keys by their upload`() async throws {
        let service = try await ExposureFixture(.postgres)
        for _ in 0..<3 { try await service.publish((1...4).map { service.temporaryKey(daysAgo: $0) }) }
        service.clock.set(to: first)
        try await service.stage.runJobs()
        let rows = try await service.database.read {
            try $0.rows("SELECT xmin::text AS writer, digest FROM exported_keys")
        }
        let digests = try rows.map { try $0.get("digest", as: [UInt8].self).hex }
        #expect(try Set(rows.map { try $0.get("writer", as: String.self) }).count == 1)
        let dump = try await service.database.dump()
        #expect(digests.count >= 1000 && digests == digests.sorted())
        #expect(["codes", "tokens", "waiting_export_keys"].allSatisfy { dump[$0] == [] })
    }
}
