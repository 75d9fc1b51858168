import CercaBase
import CercaStorage
import CercaSupport
import Testing

struct StorageTests {
    private static let first = Migration(
        "notes",
        [
            """
            CREATE TABLE notes (
                id BIGINT PRIMARY KEY, body TEXT, data BYTEA, done BOOLEAN, weight DOUBLE PRECISION)
            """
        ])
    private static let second = Migration("tags", ["CREATE TABLE tags (name TEXT)"])

    private func open(_ store: TestStore) async throws -> Database {
        let database = try store.open()
        try await database.migrate([Self.first])
        return database
    }

    @Test(arguments: Engine.allCases)
    func `values come back as they were bound`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let database = try await open(store)
        let text = "'); DROP TABLE notes; -- $1 ? ñ 😷"
        let nothing: String? = nil
        let rows = try await database.write { transaction in
            try transaction.execute(
                "INSERT INTO notes VALUES (\(Int64.min), \(text), \([0, 49, 255] as [UInt8]), \(true), \(-1.5))")
            try transaction.execute("INSERT INTO notes VALUES (\(2), \(nothing), \([] as [UInt8]), \(false), \(2.0))")
            return try transaction.rows("SELECT * FROM notes ORDER BY id")
        }
        #expect(try rows.map { try $0.get("id") } == [Int64.min, 2])
        #expect(try rows.map { try $0.get("body") } == [text, nil])
        #expect(try rows.map { try $0.get("data", as: [UInt8].self) } == [[0, 49, 255], []])
        #expect(try rows.map { try $0.get("done") } == [true, false])
        #expect(try rows.map { try $0.get("weight") } == [-1.5, 2.0])
        #expect(throws: DatabaseError.self) { try rows[0].get("body", as: Int.self) }
    }

    @Test(arguments: Engine.allCases)
    func `a failing write undoes only itself, even in a shared commit`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let database = try await open(store)
        let succeeded = try await concurrently(200) { id in
            let result: Void? = try? await database.write { transaction in
                try transaction.execute("INSERT INTO notes (id) VALUES (\(id))")
                if id % 3 == 1 { throw Failure("changed my mind") }
                if id % 3 == 2 { try transaction.execute("INSERT INTO notes (id) VALUES (\(id))") }
            }
            return result != nil
        }
        let stored = try await store.open().read { try $0.values("SELECT id FROM notes ORDER BY id", as: Int.self) }
        #expect(stored == Array(stride(from: 0, to: 200, by: 3)))
        #expect(succeeded.indices.filter { succeeded[$0] } == stored)
    }

    @Test(arguments: Engine.allCases)
    func `errors do not quote values`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let database = try await open(store)
        let error = await #expect(throws: DatabaseError.self) {
            try await database.write { try $0.execute("INSERT INTO notes (id) VALUES (\(987_654)), (\(987_654))") }
        }
        #expect(error?.description.lowercased().contains("unique") == true)
        #expect(error?.description.replacing(store.folder.path, with: "").contains("987654") == false)
    }

    @Test(arguments: Engine.allCases)
    func `replicas that start together migrate once`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let applied = try await concurrently(6) { _ in try await store.open().migrate([Self.first, Self.second]) }
        #expect(applied.sorted() == [0, 0, 0, 0, 0, 2])
    }

    @Test(arguments: Engine.allCases)
    func `a failed migration changes nothing`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let database = try await open(store)
        let before = try await database.dump()
        await #expect(throws: DatabaseError.self) {
            try await database.migrate([Self.first, Self.second, Migration("broken", ["CREATE NONSENSE"])])
        }
        #expect(try await database.dump() == before)
        #expect(try await database.migrate([Self.first, Self.second]) == 1)
    }

    @Test(arguments: Engine.allCases)
    func `a newer or edited schema is refused`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let database = try await open(store)
        let newer = await #expect(throws: DatabaseError.self) { try await database.migrate([]) }
        #expect(newer?.description.contains("upgrade the program") == true)
        let edited = await #expect(throws: DatabaseError.self) { try await database.migrate([Self.second]) }
        #expect(edited?.description.contains("differs") == true)
    }

    @Test(arguments: Engine.allCases)
    func `stores in one place do not see each other`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        _ = try await open(store)
        #expect(try await store.open("other").dump().isEmpty)
    }
}

@Suite(.enabled(if: Environment.postgresFolder != nil, "needs PostgreSQL, which Tests/run.sh starts"))
struct PostgresTests {
    @Test func `a dropped connection is replaced`() async throws {
        let store = try await TestStore(.postgres)
        let database = try store.open()
        let first = try await database.read { try $0.value("SELECT pg_backend_pid()", as: Int.self) }
        try await store.open().write { try $0.execute("SELECT pg_terminate_backend(\(first)::int, 60000)") }
        #expect(try await database.read { try $0.value("SELECT pg_backend_pid()", as: Int.self) } != first)
    }

    @Test func `a swallowed error is never reported as a commit`() async throws {
        let database = try await TestStore(.postgres).open()
        await #expect(throws: DatabaseError.self) {
            try await database.write { _ = try? $0.execute("SELECT 1 / 0") }
        }
    }

    @Test func `statements are prepared, and a bounded number are kept`() async throws {
        let kept = try await TestStore(.postgres).open().read { transaction in
            for count in 1...300 {
                let numbers: [SQL] = (1...count).map { "\($0)" }
                #expect(try transaction.value("SELECT greatest(\(list: numbers))", as: Int.self) == count)
            }
            return try transaction.value("SELECT count(*) FROM pg_prepared_statements", as: Int.self)
        }
        #expect((1...128).contains(kept))
    }

    @Test func `a replica goes on reading after a newer one adds a column`() async throws {
        let store = try await TestStore(.postgres)
        let (old, new) = (try store.open(), try store.open())
        try await new.write { try $0.execute("CREATE TABLE notes AS SELECT 1::bigint AS id") }
        try await old.read { transaction in _ = try transaction.rows("SELECT * FROM notes") }
        try await new.write { try $0.execute("ALTER TABLE notes ADD COLUMN body TEXT") }
        #expect(try await old.read { try $0.rows("SELECT * FROM notes").first?.get("id", as: Int.self) } == 1)
    }

    @Test func `reads go on while every write waits`() async throws {
        let store = try await TestStore(.postgres)
        let database = try store.open()
        // Only the connection that took the lock can release it.
        let other = try Database.postgres(url: #require(store.url), schema: "test", connections: 1)
        let waiting: SQL = """
            SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database
            WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()
            """
        try await other.write { try $0.execute("SELECT 1 FROM pg_advisory_lock(1)") }
        try await withThrowingDiscardingTaskGroup { group in
            for _ in 1...20 {
                group.addTask {
                    _ = try await database.write { try $0.execute("SELECT 1 FROM pg_advisory_xact_lock(1)") }
                }
            }
            while try await database.read({ try $0.value(waiting, as: Int.self) }) < 5 {}
            #expect(try await database.read { try $0.value(waiting, as: Int.self) } == 5)
            try await other.write { try $0.execute("SELECT 1 FROM pg_advisory_unlock(1)") }
        }
    }

    @Test func `a malformed URL's password stays out of the error`() async {
        let error = await #expect(throws: DatabaseError.self) {
            try await Database.postgres(url: "postgresql://a:hunter2@[x/b", schema: "test").read { _ in }
        }
        #expect(error?.description.contains("hunter2") == false)
    }
}
