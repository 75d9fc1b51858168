import CercaBase
import CercaLiveEvents
import CercaStorage
import CercaSupport
import Testing

struct LiveEventsTests {
    @Test(arguments: Engine.allCases)
    func `a reader gets exactly what it missed, in order, from another replica`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let (first, second) = try await (LiveReplica(store), LiveReplica(store))
        try await first.publish([-1])
        let before = try await first.follow()
        _ = try? await first.database.write { transaction in
            try first.live.publish("number", -2, to: ["a"], in: transaction)
            throw Failure("rolled back")
        }
        try await first.publish([-3], to: "someone else's")
        try await second.publish([1], to: "b")
        try await before.wait(for: "number")
        await first.server.stop()
        try await before.task.value
        #expect(before.numbers() == [1])

        try await first.publish(2...450)
        let after = try await second.follow(after: before.lastID)
        try await second.publish([451])
        try await after.wait(for: "number", count: 450)
        #expect(after.numbers() == Array(2...451) && after.data(of: "reload").isEmpty)
        await second.server.stop()
    }

    @Test(arguments: Engine.allCases)
    func `after a restore, an id from the lost time asks for a reload`(engine: Engine) async throws {
        let lost = try await LiveReplica(TestStore(engine))
        let reader = try await lost.follow()
        try await lost.publish(1...3)
        try await reader.wait(for: "number", count: 3)
        let restored = try await LiveReplica(TestStore(engine))
        try await restored.publish([1])
        try await restored.database.write { try LiveEvents.startAfresh(skipping: 1000, in: $0) }
        try await restored.publish(4...7)
        let resumed = try await restored.follow(after: reader.lastID)
        try await resumed.wait(for: "reload")
        for replica in [lost, restored] { await replica.server.stop() }
    }

    @Test(arguments: Engine.allCases)
    func `writers that race lose no event, and all readers see one order`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let replicas = try await [LiveReplica(store), LiveReplica(store)]
        let readers = try await [replicas[0].follow(), replicas[1].follow()]
        _ = try await concurrently(40) { try await replicas[$0 % 2].publish([$0]) }
        for reader in readers { try await reader.wait(for: "number", count: 40) }
        #expect(readers[0].numbers().sorted() == Array(0..<40) && readers[0].numbers() == readers[1].numbers())
        for replica in replicas { await replica.server.stop() }
    }

    @Test(arguments: Engine.allCases)
    func `an id that cannot be resumed from asks for a reload`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let replica = try await LiveReplica(store)
        let cursor: @Sendable () async throws -> String = {
            try await replica.database.read { try replica.live.cursor(of: LiveReplica.streams, in: $0) }
        }
        let beforeExpired = try await cursor()
        try await replica.publish([1])
        replica.clock.advance(by: LiveEvents.retention)
        let beforeErased = try await cursor()
        try await replica.publish([2], to: "b")
        try await replica.live.job(named: "live").run()
        #expect(try await replica.follow("ana?after=" + beforeErased).numbers() == [2])
        try await replica.database.write { try replica.live.erase("b", in: $0) }
        #expect(try await replica.database.dump()["live_events"] == [])

        let name = beforeErased.prefix(8)
        let ids = [beforeExpired, beforeErased, "x", "00000000.1.1", "\(name).1.9", "\(name).-1.1", "\(name).1.1.x"]
        let readers = try await concurrently(ids.count) { try await replica.follow(after: ids[$0]) }
        try await replica.publish([3])
        for reader in readers {
            try await reader.wait(for: "number")
            #expect(!reader.data(of: "reload").isEmpty && reader.numbers() == [3])
        }
        await replica.server.stop()
    }

    @Test(arguments: Engine.allCases)
    func `a state is read once for all its readers, who get only what changed`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let (replica, other) = try await (LiveReplica(store), LiveReplica(store))
        let command = try await LiveReplica(store, isServing: false)
        try await replica.database.write { try $0.execute("INSERT INTO pins VALUES ('ana', 1), ('beto', 2)") }
        let narrow = try await replica.follow("ana?only=ana")
        let readers = try await concurrently(12) { try await replica.follow("\($0)") }
        try await other.changePins("UPDATE pins SET place = 3 WHERE id = 'beto'")
        for reader in readers { try await reader.wait(for: "pin", count: 3) }
        try await command.changePins("DELETE FROM pins WHERE id = 'ana'")
        for reader in readers + [narrow] { try await reader.wait(for: "pin-gone") }
        #expect(readers.allSatisfy { $0.numbers("pin").sorted() == [1, 2, 3] })
        #expect(narrow.numbers("pin") == [1] && narrow.data(of: "pin-gone") == [#""ana""#])
        // For the first reader, on beginning to listen, and for each change.
        #expect(replica.pinReads.current <= 4)
        #expect(try await replica.database.dump()["live_events"] == [])
        await replica.server.stop()
    }

    @Test(arguments: Engine.allCases)
    func `a reader is ended from any replica, or by its check`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let (replica, other) = try await (LiveReplica(store), LiveReplica(store))
        let (ana, beto) = try await (replica.follow("ana"), replica.follow("beto"))
        try await other.database.write { transaction in
            try other.live.publish("number", 1, to: ["a"], in: transaction)
            try other.live.end(reader: "ana", in: transaction)
        }
        try await ana.task.value
        #expect(ana.heard.current.last?.name == "end" && ana.numbers().isEmpty)
        let again = try await replica.follow("ana")
        try await replica.live.job(named: "live").run()
        try await replica.publish([2])
        try await again.wait(for: "number")
        try await beto.wait(for: "number", count: 2)

        replica.isAllowed.withLock { $0 = false }
        try await replica.live.job(named: "live").run()
        try await beto.task.value
        #expect(beto.heard.current.last?.name == "end")
        let refused = try RawConnection(port: replica.server.address.port)
        refused.send("GET /events/ana HTTP/1.0\r\n\r\n".utf8)
        #expect(try await refused.readToEnd().contains("403 Forbidden"))
        await replica.server.stop()
    }

    @Test(.enabled(if: Environment.postgresFolder != nil))
    func `events still arrive when the listening connection drops`() async throws {
        let store = try await TestStore(.postgres)
        let replica = try await LiveReplica(store)
        let reader = try await replica.follow()
        let listeners: SQL = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        for number in 1...2 {
            try await waitUntil {
                try await replica.database.write {
                    try !$0.rows("SELECT pg_terminate_backend(pid) \(listeners)").isEmpty
                }
            }
            try await replica.publish([number])
            try await reader.wait(for: "number", count: number)
        }
        #expect(reader.numbers() == [1, 2])
        await replica.server.stop()
    }
}
