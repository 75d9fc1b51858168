import CercaBase
import CercaCommands
import CercaStorage

extension LocalTime {
    package static let option = Option(
        "time-zone", .zone, "Where days are counted, as in America/Sao_Paulo. Default: the one last served, or UTC."
    ).setting

    package static let migration = Migration(
        "time zone", ["CREATE TABLE time_zone (id BIGINT PRIMARY KEY CHECK (id = 1), name TEXT NOT NULL)"])

    /// The store remembers the zone that it is served in, so that an operator's command counts the same days.
    package init(_ invocation: Invocation, store: Database, isServing: Bool) async throws {
        let stored = try await store.read { try $0.values("SELECT name FROM time_zone", as: String.self).first }
        let given = try invocation[Self.option]
        self = given ?? stored.flatMap(LocalTime.init(name:)) ?? .utc
        guard let name = given?.name, name != stored, isServing || stored == nil else { return }
        try await store.write {
            try $0.execute(
                "INSERT INTO time_zone VALUES (1, \(name)) ON CONFLICT (id) DO UPDATE SET name = excluded.name")
        }
    }
}

extension ValueKind<LocalTime> {
    fileprivate static let zone = ValueKind("ZONE", rule: "a time zone such as America/Sao_Paulo") {
        LocalTime(name: $0)
    }
}
