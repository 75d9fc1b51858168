import CercaBase
import CercaGeo
import CercaSQLiteDriver
import CercaStorage

/// The points that the service does not have yet, on disk and oldest first, and how their sender is doing.
package struct PointQueue: Sendable {
    package struct Batch: Sendable {
        package let points: [TrackPoint]
        fileprivate let last: Int
    }

    package static let retention = Duration.days(30)

    private static let migration = Migration(
        "queue",
        [
            """
            CREATE TABLE queue (id \(SQL.serialKey), queued_at BIGINT NOT NULL, taken_at BIGINT NOT NULL,
                latitude DOUBLE PRECISION NOT NULL, longitude DOUBLE PRECISION NOT NULL, accuracy DOUBLE PRECISION,
                altitude DOUBLE PRECISION, speed DOUBLE PRECISION, bearing DOUBLE PRECISION)
            """,
            "CREATE INDEX queue_by_age ON queue (queued_at)",
            """
            CREATE TABLE health (last_point BIGINT, last_sent BIGINT, dropped BIGINT NOT NULL, interval_seconds BIGINT,
                receiver_problem TEXT, server_problem TEXT)
            """,
            "INSERT INTO health (dropped) VALUES (0)",
        ])

    private let database: Database
    private let capacity: Int

    /// When it is full, the oldest points make room.
    package init(path: String, capacity: Int = 200_000) async throws {
        // With this journal, a point that was sent is gone from the disk.
        database = try .sqlite(path: path, journal: .rollback)
        self.capacity = capacity
        try await database.migrate([Self.migration])
    }

    package func add(_ point: TrackPoint, at now: Instant) async throws {
        try await database.write { transaction in
            let id: Int = try transaction.value(
                """
                INSERT INTO queue (queued_at, taken_at, latitude, longitude, accuracy, altitude, speed, bearing)
                VALUES (\(now), \(point.time), \(point.coordinate.latitude), \(point.coordinate.longitude),
                    \(point.accuracy), \(point.altitude), \(point.speed), \(point.bearing))
                RETURNING id
                """)
            let dropped = try transaction.execute("DELETE FROM queue WHERE id <= \(id - capacity)")
            try transaction.execute("UPDATE health SET last_point = \(now), dropped = dropped + \(dropped)")
        }
    }

    /// The oldest points, after those that have waited too long are dropped. Nil when there are none.
    package func next(at now: Instant, limit: Int = 200) async throws -> Batch? {
        try await database.write { transaction in
            let dropped = try transaction.execute("DELETE FROM queue WHERE queued_at < \(now - Self.retention)")
            if dropped > 0 { try transaction.execute("UPDATE health SET dropped = dropped + \(dropped)") }
            let rows = try transaction.rows("SELECT * FROM queue ORDER BY id LIMIT \(limit)")
            return try rows.last.map { try Batch(points: rows.compactMap(Self.point), last: $0.get("id")) }
        }
    }

    package func remove(sent batch: Batch, at now: Instant) async throws {
        try await database.write { transaction in
            try transaction.execute("DELETE FROM queue WHERE id <= \(batch.last)")
            try transaction.execute("UPDATE health SET last_sent = \(now), server_problem = NULL")
        }
    }

    func note(receiverProblem problem: String?) async throws {
        try await database.write { try $0.execute("UPDATE health SET receiver_problem = \(problem)") }
    }

    func note(serverProblem problem: String?) async throws {
        try await database.write { try $0.execute("UPDATE health SET server_problem = \(problem)") }
    }

    func note(interval: Duration) async throws {
        try await database.write { try $0.execute("UPDATE health SET interval_seconds = \(interval.wholeSeconds)") }
    }

    func erase() async throws {
        try await database.write { transaction in
            try transaction.execute("DELETE FROM queue")
            try transaction.execute("DELETE FROM health")
            try transaction.execute("INSERT INTO health (dropped) VALUES (0)")
        }
    }

    package func status(of link: DeviceLink, isRunning: Bool) async throws -> LocationStatus {
        try await database.read { transaction in
            let rows = try transaction.rows("SELECT *, (SELECT COUNT(*) FROM queue) AS queued FROM health")
            guard let row = rows.first else { throw Failure("the queue of positions is damaged") }
            return try LocationStatus(
                server: link.server.description, running: isRunning,
                intervalSeconds: row.get("interval_seconds", as: Int?.self) ?? Int(link.interval.wholeSeconds),
                queued: row.get("queued"), dropped: row.get("dropped"), lastPosition: row.get("last_point"),
                lastSent: row.get("last_sent"), receiverProblem: isRunning ? row.get("receiver_problem") : nil,
                serverProblem: row.get("server_problem"))
        }
    }

    private static func point(_ row: Row) throws -> TrackPoint? {
        try Coordinate(latitude: row.get("latitude"), longitude: row.get("longitude")).map {
            try TrackPoint(
                time: row.get("taken_at"), coordinate: $0, accuracy: row.get("accuracy"),
                altitude: row.get("altitude"), speed: row.get("speed"), bearing: row.get("bearing"))
        }
    }
}
