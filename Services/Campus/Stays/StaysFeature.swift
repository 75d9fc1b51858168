import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaJobs
import CercaPages
import CercaStorage

/// Rooms, stays and encounters.
struct StaysFeature: Feature {
    static let limitOption = Option(
        "campus-stay-limit", .duration(.minutes(15)...Stays.longest), default: Stays.usualLimit,
        "How long a stay lasts without a check-out, in a room that has no limit of its own."
    ).setting
    /// Rows of one table that one transaction deletes, so that check-ins never wait long behind it.
    private static let expiryBatch = 5000

    static let options = [limitOption.spec]

    static let migration = Migration(
        "stays",
        [
            "ALTER TABLE rooms ADD COLUMN edition BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE rooms ADD COLUMN needs_screen_code BOOLEAN NOT NULL DEFAULT FALSE",
            "ALTER TABLE rooms ADD COLUMN turns_away BOOLEAN NOT NULL DEFAULT FALSE",
            "ALTER TABLE stays ADD COLUMN rescanned_at BIGINT",
            "ALTER TABLE stays ADD COLUMN host_stay_id BIGINT",
            "CREATE INDEX stays_by_host ON stays (host_stay_id) WHERE host_stay_id IS NOT NULL",
            "CREATE INDEX stays_by_end ON stays (room_id, ended_at, started_at)",
            // Those that overtook their check-in.
            """
            CREATE TABLE waiting_check_outs (
                person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, left_at BIGINT NOT NULL,
                PRIMARY KEY (person_id, left_at))
            """,
            // What a member said of an encounter: whose code they scanned, or else what they typed. It is kept whether or
            // not that matches anyone, and it is all that they are shown. Until it first matches, `awaited` is its key.
            """
            CREATE TABLE meetings (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                scanned_id BIGINT REFERENCES people ON DELETE CASCADE, typed TEXT, started_at BIGINT NOT NULL,
                ended_at BIGINT NOT NULL, metres DOUBLE PRECISION, awaited TEXT, kept_from BIGINT NOT NULL)
            """,
            "CREATE INDEX meetings_by_awaited ON meetings (awaited) WHERE awaited IS NOT NULL",
            "CREATE INDEX meetings_by_person ON meetings (person_id, started_at)",
            "CREATE INDEX meetings_by_scanned ON meetings (scanned_id)",
            "CREATE INDEX meetings_by_age ON meetings (kept_from)",
            "ALTER TABLE encounters ADD COLUMN meeting_id BIGINT",
            "CREATE INDEX encounters_by_meeting ON encounters (meeting_id) WHERE meeting_id IS NOT NULL",
        ])

    private let campus: Campus
    private let stays: Stays

    init(_ campus: Campus, invocation: Invocation) throws {
        self.campus = campus
        stays = Stays(campus, limit: try invocation[Self.limitOption])
    }

    /// A large import expires all at once, and takes many batches.
    var jobs: [Job] {
        let expiry = Job("campus-visit-retention", every: .minutes(10)) {
            var hasMore = true
            while hasMore, !Task.isCancelled {
                hasMore = try await campus.database.write { try removeBatch(in: $0) }
            }
        }
        return [expiry]
    }

    func addPages(to routes: inout SiteRoutes) {
        routes.mount(StayAssets.folder.routes)
        RoomPages(campus: campus).add(to: &routes)
        RoomCodePages(campus: campus).add(to: &routes)
        RoomRoutes(campus: campus).add(to: &routes)
        CheckInPages(stays: stays).add(to: &routes)
        StayPages(stays: stays).add(to: &routes)
        StayRoutes(stays: stays).add(to: &routes)
        EncounterPages(campus: campus).add(to: &routes)
        EncounterRoutes(campus: campus).add(to: &routes)
        AttendancePages(campus: campus).add(to: &routes)
        AttendanceRoutes(campus: campus).add(to: &routes)
    }

    func homeCard(for person: Person) async throws -> HTML {
        CheckInPages(stays: stays).card(for: person, current: try await stays.current(of: person.id))
    }

    func copy(of person: Person, in transaction: Transaction) throws -> [String: any Encodable & Sendable] {
        let waiting: [Instant] = try transaction.values(
            "SELECT left_at FROM waiting_check_outs WHERE person_id = \(person.id) ORDER BY left_at")
        return [
            "stays": try stays.all(of: person.id, in: transaction), "waitingCheckOuts": waiting,
            "encounters": try transaction.meetings(of: person.id),
            "encountersRecordedByOthers": try transaction.countOfUnseenEncounters(of: person.id),
        ]
    }

    func removeExpired(in transaction: Transaction) throws {
        _ = try removeBatch(in: transaction)
        try transaction.execute("DELETE FROM waiting_check_outs WHERE left_at <= \(campus.now - Stays.longestWait)")
    }

    /// Waits for whoever is deleting visits, since a person is deleted only once theirs are seen to be gone.
    static func lockExpiry(in transaction: Transaction) throws {
        try transaction.lock("expired visits")
    }

    /// True if there may be more. The tracer is not told, since old evidence going must not release a contact.
    private func removeBatch(in transaction: Transaction) throws -> Bool {
        try Self.lockExpiry(in: transaction)
        let oldest = campus.now - campus.retention
        let counts = try ["stays", "encounters", "meetings"].map { (table: SQL) in
            try transaction.execute(
                """
                DELETE FROM \(table) WHERE id IN (
                    SELECT id FROM \(table) WHERE kept_from <= \(oldest) ORDER BY kept_from LIMIT \(Self.expiryBatch))
                """)
        }
        return counts.contains(Self.expiryBatch)
    }
}
