import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaJobs
import CercaServiceHost
import CercaStorage

/// Events that commit with the change that caused them, and reach readers on any replica as Server-Sent Events.
/// A service makes one and shares it. The names of streams and states pass through PostgreSQL's notifications, so they
/// should hold nothing but ids.
package struct LiveEvents: Sendable {
    package static let migration = Migration(
        "live events",
        [
            "CREATE TABLE live_streams (name TEXT PRIMARY KEY, last_id BIGINT NOT NULL)",
            """
            CREATE TABLE live_events (
                stream TEXT NOT NULL, id BIGINT NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL,
                created_at BIGINT NOT NULL, PRIMARY KEY (stream, id))
            """,
            "CREATE INDEX live_events_by_age ON live_events (created_at)",
            """
            CREATE TABLE live_wakes (
                subject TEXT PRIMARY KEY, turn BIGINT NOT NULL, origin TEXT NOT NULL, woken_at BIGINT NOT NULL)
            """,
            "CREATE INDEX live_wakes_by_turn ON live_wakes (turn)",
        ])
    package static let retention = Duration.days(1)
    package static let dataLimit = 64 << 10

    private let database: Database
    private let clock: any WallClock
    private let wakes: Wakes
    private let hub: Hub
    /// Nil in a command, which may exit before a postponed wake is sent.
    private let touches: Touches?

    package init(_ context: ServiceContext) {
        database = context.database
        clock = context.clock
        wakes = Wakes(database, clock: clock)
        hub = Hub(database, wakes: wakes, logger: context.logger, metrics: context.metrics)
        touches = context.isServing ? Touches(database, wakes: wakes) : nil
    }

    /// Adds an event, with `value` as its JSON, to each stream.
    ///
    /// Each stream stays locked until the commit. So publish last, and name all the streams in one call, or else in an
    /// order that never varies.
    package func publish(_ name: String, _ value: some Encodable, to streams: [String], in transaction: Transaction)
        throws
    {
        let data = try JSON.encode(value)
        guard data.count <= Self.dataLimit else {
            throw Failure("a live event is larger than the limit of \(Self.dataLimit.grouped) bytes")
        }
        for stream in Set(streams).sorted() { try append(name, data.text, to: stream, in: transaction) }
    }

    /// Says that what the `LiveState` with this key reads has changed. In a service it runs no statement and takes no
    /// lock.
    package func touch(_ key: String, in transaction: Transaction) throws {
        guard let touches else { return try wakes.send(.state(key), in: transaction) }
        transaction.afterCommit { touches.add(key) }
    }

    /// Ends the connections that were opened as `reader`, on every replica. They get nothing that commits later.
    package func end(reader: String, in transaction: Transaction) throws {
        try append("end", reader, to: StoredEvent.endings, in: transaction)
    }

    /// Deletes the stream's events. Its counter stays, so that no id is given twice.
    package func erase(_ stream: String, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM live_events WHERE stream = \(stream)")
    }

    /// The id to follow these streams from, to get exactly what this read did not see.
    package func cursor(of streams: [String], in transaction: Transaction) throws -> String {
        Cursor(streams, at: try transaction.lastIDs(of: streams)).description
    }

    /// The response that carries the streams' events and the states' changes, after the id in `Last-Event-ID` or
    /// `?after=`, or else from now on. `isAllowed` is asked at the start, and then each time that the job runs.
    package func follow(
        _ request: Request, as reader: String, streams: [String], states: [LiveState] = [],
        while isAllowed: @escaping @Sendable () async throws -> Bool = { true }
    ) async throws -> Response {
        let lastIDs = try await database.read { try $0.lastIDs(of: streams + [StoredEvent.endings]) }
        // In this order, a removal either fails the check or is among the endings that the reader has yet to see.
        guard try await isAllowed() else { throw Problem(.forbidden, "You may no longer follow these events.") }
        let present = Cursor(streams, at: lastIDs)
        let given = try [request.headers["Last-Event-ID"], request.query()["after"]].compactMap { $0 }
        let resumed = given.first { !$0.isEmpty }.map(present.moved)
        return .stream { stream in
            let reader = Reader(
                name: reader, stream: stream, cursor: resumed.flatMap { $0 } ?? present, isLost: resumed == .some(nil),
                endingsSeen: lastIDs[StoredEvent.endings] ?? 0, states: states, isAllowed: isAllowed)
            hub.add(reader)
            return { [hub] in hub.remove(reader) }
        }
    }

    /// Ends the connections that are no longer allowed, and deletes old events.
    package func job(named name: String) -> Job {
        Job(name, every: .minutes(1)) {
            for reader in hub.readers where !Task.isCancelled {
                // A check that fails leaves the reader to connect again, and so to be checked again.
                guard let isAllowed = try? await reader.isAllowed() else {
                    reader.stream.end()
                    continue
                }
                if !isAllowed { reader.dismiss() }
            }
            let cutoff = clock.now - Self.retention
            try await database.write { transaction in
                guard try transaction.tryLock("job " + name) else { return }
                try transaction.execute("DELETE FROM live_events WHERE created_at <= \(cutoff)")
                try wakes.remove(before: cutoff, in: transaction)
            }
        }
    }

    private func append(_ name: String, _ data: String, to stream: String, in transaction: Transaction) throws {
        // The row stays locked until the commit, so ids become visible in their order. A sequence's would not.
        let id: Int = try transaction.value(
            """
            INSERT INTO live_streams VALUES (\(stream), 1)
            ON CONFLICT (name) DO UPDATE SET last_id = live_streams.last_id + 1 RETURNING last_id
            """)
        try transaction.execute("INSERT INTO live_events VALUES (\(stream), \(id), \(name), \(data), \(clock.now))")
        try wakes.send(.stream(stream), in: transaction)
    }
}
