import CercaBase
import CercaLiveEvents
import CercaStorage
import CercaSupport
import Testing

struct LiveEventLimitTests {
    @Test func `an event may be as large as its limit`() async throws {
        let store = try await TestStore(.sqlite)
        let replica = try await LiveReplica(store)
        func publish(bytes: Int) async throws {
            let text = String(repeating: "x", count: bytes - #""""#.utf8.count)
            try await replica.database.write { try replica.live.publish("text", text, to: ["a"], in: $0) }
        }
        try await publish(bytes: 65_536)
        let refusal = await #expect(throws: Failure.self) { try await publish(bytes: 65_537) }
        #expect(refusal?.description.contains("limit of 65,536 bytes") == true)
    }
}
