import CercaStorage
import CercaSupport
import Glibc
import Testing

@Suite(.enabled(if: Environment.postgresFolder != nil, "needs PostgreSQL, which Tests/run.sh starts"))
struct PlanTests {
    /// It is all one transaction, so autovacuum cannot be what renews the plan.
    @Test func `a statement that was planned for an empty table takes to the index once it has filled`() async throws {
        let usesIndex = try await TestStore(.postgres).open().write { transaction in
            try transaction.execute("CREATE TABLE notes (id BIGINT PRIMARY KEY)")
            try transaction.execute("ANALYZE notes")
            func lookUpByIndex() throws -> Bool {
                try transaction.execute("SELECT id FROM notes WHERE id = \(1)")
                return try transaction.value("SELECT pg_stat_get_xact_numscans('notes_pkey'::regclass)", as: Int.self)
                    > 0
            }
            for _ in 0..<10 { #expect(try !lookUpByIndex()) }
            try transaction.execute("INSERT INTO notes SELECT generate_series(1, 5000)")
            return try (0..<300).contains { _ in
                usleep(100_000)
                return try lookUpByIndex()
            }
        }
        #expect(usesIndex)
    }
}
