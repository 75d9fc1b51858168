import CercaBackup
import CercaBase
import CercaStorage
import CercaSupport
import Testing

struct ArchiveTests {
    private static let migrations = [
        Migration(
            "people",
            [
                """
                CREATE TABLE people (
                    id \(SQL.serialKey), host BIGINT REFERENCES people, name TEXT, height DOUBLE PRECISION,
                    is_guest BOOLEAN, photo BYTEA, number BIGINT)
                """,
                """
                CREATE TABLE tags (
                    tag TEXT NOT NULL, person BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                    PRIMARY KEY (tag, person)
                ) \(sqlite: "WITHOUT ROWID")
                """,
                "CREATE TABLE turns (turn BIGINT NOT NULL)", "INSERT INTO turns VALUES (0)",
            ]),
        Migration("moods", ["ALTER TABLE people ADD COLUMN mood TEXT", "UPDATE people SET mood = 'calm'"]),
    ]

    private func backUp(_ database: Database, to path: String) async throws {
        _ = try await BackupFile.write(to: path, manifest: .init(programVersion: "1", stores: ["test"])) { writer in
            _ = try await writer.add("test", from: database, clock: SystemClock())
            try writer.endStore(secrets: ["key.hex": [1, 2]])
        }
    }

    /// Sorted, and spelled alike for both databases.
    private func contents(of database: Database) async throws -> [String: [String]] {
        try await database.dump().filter { !["schema_migrations", "sqlite_sequence"].contains($0.key) }.mapValues {
            $0.map { row in
                row.map { value in
                    switch value {
                    case .boolean(let flag): "\(SQLValue.integer(flag ? 1 : 0))"
                    case .bytes(let bytes): "bytes " + bytes.base64
                    default: "\(value)"
                    }
                }.joined()
            }.sorted()
        }
    }

    @Test(arguments: Engine.allCases, Engine.allCases)
    func `every value, reference and counter survives, on either database`(from: Engine, to: Engine) async throws {
        let (store, other) = try await (TestStore(from), TestStore(to))
        defer { withExtendedLifetime((store, other)) {} }
        let (source, target) = try (store.open(), other.open())
        try await source.migrate(Self.migrations)
        try await source.write { transaction in
            let insert: SQL = "INSERT INTO people (name, height, is_guest, photo, number) VALUES"
            let odd = "\u{FEFF}ñ'\"; -- \\N\t\n🦠"
            let photo = [UInt8](repeating: 7, count: 1_200_000)
            try transaction.execute("\(insert) (\(odd), \(Double.leastNonzeroMagnitude), TRUE, \(photo), \(Int64.min))")
            try transaction.execute("\(insert) ('', \(-Double.infinity), FALSE, \([UInt8]()), \(Int64.max))")
            try transaction.execute("\(insert) (NULL, NULL, NULL, NULL, NULL), ('gone', 2, TRUE, NULL, 0)")
            try transaction.execute("UPDATE people SET host = 3 WHERE id = 1")
            try transaction.execute("DELETE FROM people WHERE id = 4")
            let tags: [SQL] = (0..<2100).map { "(\(["a", "B", "é"][$0 % 3] + String($0 / 2)), \($0 % 2 + 1))" }
            try transaction.execute("INSERT INTO tags VALUES \(list: tags)")
            try transaction.execute("UPDATE turns SET turn = 5")
            try transaction.execute("INSERT INTO turns VALUES (5)")
        }
        try await backUp(source, to: store.folder.path("backup"))
        let archive = try ArchiveReader(path: store.folder.path("backup"))
        let loaded = try await archive.load("test", into: target, migrations: Self.migrations) { _ in 100 }
        try archive.end()
        #expect(loaded.summary.rows == 2105 && loaded.secrets == ["key.hex": [1, 2]])
        let isSame = try await contents(of: target) == contents(of: source)
        #expect(isSame)
        let (id, tags): (Int, Int) = try await target.write { transaction in
            try transaction.execute("DELETE FROM people WHERE id = 2")
            return try (
                transaction.value("INSERT INTO people (name) VALUES ('new') RETURNING id"),
                transaction.value("SELECT count(*) FROM tags")
            )
        }
        #expect(id == 105 && tags == 1050)
    }

    @Test(arguments: Engine.allCases)
    func `an older schema is migrated, and a newer or foreign one refused`(engine: Engine) async throws {
        let store = try await TestStore(engine)
        let (source, path) = (try store.open(), store.folder.path("backup"))
        try await source.migrate([Self.migrations[0]])
        try await source.write { try $0.execute("INSERT INTO people (name) VALUES ('Ana')") }
        try await backUp(source, to: path)
        func load(into name: String, _ migrations: [Migration]) async throws {
            _ = try await ArchiveReader(path: path).load("test", into: store.open(name), migrations: migrations)
        }
        try await load(into: "later", Self.migrations)
        #expect(try await store.open("later").read { try $0.value("SELECT mood FROM people") } == "calm")

        let newer = await #expect(throws: Failure.self) { try await load(into: "earlier", []) }
        #expect(newer?.description.hasSuffix("upgrade the program") == true)
        let other = [Migration("people", ["CREATE TABLE people (id BIGINT)"])]
        let foreign = await #expect(throws: Failure.self) { try await load(into: "other", other) }
        #expect(foreign?.description.contains("differs from this program's") == true)
    }

    @Test func `a change to any byte, a cut anywhere and an addition are all noticed`() async throws {
        let store = try await TestStore(.sqlite)
        let (source, path) = (try store.open(), store.folder.path("backup"))
        try await source.migrate([Migration("one", ["CREATE TABLE t (n BIGINT)", "INSERT INTO t VALUES (1)"])])
        try await backUp(source, to: path)
        let whole = try File.read(path, limit: 1 << 20)
        // Through a link, a write waits for no disk.
        _ = try await Program("ln", "-s", path, path + ".link").output()
        func isAccepted(_ bytes: [UInt8]) throws -> Bool {
            try File.write(bytes, to: path + ".link")
            guard let archive = try? ArchiveReader(path: path) else { return false }
            return (try? archive.skipStore()) != nil && (try? archive.end()) != nil
        }
        #expect(try isAccepted(whole) && !isAccepted(whole + [0]))
        for index in whole.indices {
            var changed = whole
            changed[index] ^= 1 << (index % 8)
            #expect(try !isAccepted(changed) && !isAccepted(Array(whole[..<index])), "byte \(index)")
        }
    }

    @Test(arguments: Engine.allCases)
    func `a backup that fails leaves the earlier one, and nothing else`(engine: Engine) async throws {
        let (store, folder) = (try await TestStore(engine), try TemporaryFolder())
        let source = try store.open()
        try await source.migrate(Self.migrations)
        try await backUp(source, to: folder.path("backup"))
        let earlier = try File.read(folder.path("backup"), limit: 1 << 20)
        await #expect(throws: DatabaseError.self) { try await backUp(store.open("empty"), to: folder.path("backup")) }
        #expect(try File.names(in: folder.path) == ["backup"])
        #expect(try File.read(folder.path("backup"), limit: 1 << 20) == earlier)
    }
}
