import CercaBase
import CercaStorage
import CercaSupport
import Glibc
import Testing

struct BacklogLimitTests {
    @Test func `past ten thousand waiting transactions one is refused, and the others commit`() async throws {
        let store = try await TestStore(.sqlite)
        let database = try store.open()
        try await database.migrate([Migration("marks", ["CREATE TABLE marks (number BIGINT)"])])
        let (isHolding, refusals) = (Locked(false), Locked<[String]>([]))

        try await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask {
                try await database.write { _ in
                    isHolding.withLock { $0 = true }
                    let deadline = ContinuousClock.now + .minutes(2)
                    while refusals.current.isEmpty, ContinuousClock.now < deadline { usleep(10_000) }
                }
            }
            while !isHolding.current { try await Task.sleep(for: .milliseconds(10)) }
            for number in 0...10_000 {
                group.addTask {
                    do {
                        _ = try await database.write { try $0.execute("INSERT INTO marks VALUES (\(number))") }
                    } catch {
                        refusals.withLock { $0.append("\(error)") }
                    }
                }
            }
            try await group.waitForAll()
        }
        #expect(refusals.current.count == 1 && refusals.current.allSatisfy { $0.contains("limit of 10,000") })
        #expect(try await database.read { try $0.value("SELECT count(*) FROM marks", as: Int.self) } == 10_000)
    }
}
