import CercaStorage

/// The tables that several features share. `kept_from` is when a row was recorded or imported, and starts its retention.
/// A day is stored as its midnight in UTC, and a time of day as minutes since midnight.
enum Schema {
    static let people = Migration(
        "people",
        [
            """
            CREATE TABLE people (
                id \(SQL.serialKey), name TEXT NOT NULL, enrolment TEXT, enrolment_key TEXT UNIQUE, cas_id TEXT UNIQUE,
                email TEXT UNIQUE, account_id TEXT UNIQUE, phone TEXT, unit TEXT, language TEXT, is_guest BOOLEAN NOT NULL,
                host_id BIGINT REFERENCES people ON DELETE SET NULL, consented_at BIGINT, erasure_asked_at BIGINT,
                words TEXT NOT NULL, kept_from BIGINT NOT NULL)
            """,
            "CREATE INDEX people_by_host ON people (host_id) WHERE host_id IS NOT NULL",
            "CREATE INDEX people_by_words ON people (words)",
        ])

    static let interactions = Migration(
        "interactions",
        [
            // With no hours a room is always open. A closing time before the opening time is on the next day.
            """
            CREATE TABLE rooms (
                id \(SQL.serialKey), code TEXT NOT NULL, code_key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
                building TEXT NOT NULL, capacity BIGINT, opens BIGINT, closes BIGINT, stay_minutes BIGINT)
            """,
            // Until it is over, `ended_at` is when a stay is expected to end. No stay or encounter is longer than a day.
            """
            CREATE TABLE stays (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                room_id BIGINT NOT NULL REFERENCES rooms, started_at BIGINT NOT NULL, ended_at BIGINT NOT NULL,
                is_estimated BOOLEAN NOT NULL, ending TEXT NOT NULL, source TEXT NOT NULL, flag TEXT,
                kept_from BIGINT NOT NULL, UNIQUE (person_id, started_at, room_id))
            """,
            "CREATE INDEX stays_by_room ON stays (room_id, started_at)",
            "CREATE INDEX stays_by_age ON stays (kept_from)",
            """
            CREATE TABLE encounters (
                id \(SQL.serialKey), first_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                second_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, started_at BIGINT NOT NULL,
                ended_at BIGINT NOT NULL, metres DOUBLE PRECISION, source TEXT NOT NULL, reporter_id BIGINT,
                kept_from BIGINT NOT NULL, CHECK (first_id < second_id))
            """,
            "CREATE INDEX encounters_by_first ON encounters (first_id, started_at, second_id)",
            "CREATE INDEX encounters_by_second ON encounters (second_id, started_at)",
            "CREATE INDEX encounters_by_age ON encounters (kept_from)",
            // A course's weekly class, with Monday as 1. One that ends before it starts runs past midnight. Here and
            // below, a missing first or last day is no bound.
            """
            CREATE TABLE lessons (
                id \(SQL.serialKey), course TEXT NOT NULL, room_id BIGINT REFERENCES rooms, weekday BIGINT NOT NULL,
                starts BIGINT NOT NULL, ends BIGINT NOT NULL, first_day BIGINT, last_day BIGINT, kept_from BIGINT NOT NULL)
            """,
            "CREATE INDEX lessons_by_course ON lessons (course)",
            "CREATE INDEX lessons_by_room ON lessons (room_id)",
            """
            CREATE TABLE enrolments (
                person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, course TEXT NOT NULL, first_day BIGINT,
                last_day BIGINT, kept_from BIGINT NOT NULL, PRIMARY KEY (person_id, course))
            """,
            "CREATE INDEX enrolments_by_course ON enrolments (course)",
            """
            CREATE TABLE residences (
                person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, residence TEXT NOT NULL, first_day BIGINT,
                last_day BIGINT, kept_from BIGINT NOT NULL, PRIMARY KEY (person_id, residence))
            """,
            "CREATE INDEX residences_by_name ON residences (residence)",
        ])

    static let tracing = Migration(
        "tracing",
        [
            // What the tracer is asked: one row for each case that warns anyone. `rule` is a ContactRule.
            """
            CREATE TABLE traces (
                case_id BIGINT PRIMARY KEY, person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                rule TEXT NOT NULL, infectious_from BIGINT NOT NULL, infectious_until BIGINT NOT NULL, at_home_from BIGINT,
                at_home_until BIGINT, due_at BIGINT)
            """,
            "CREATE INDEX traces_by_person ON traces (person_id)",
            "CREATE INDEX traces_by_due ON traces (due_at)",
            // Where a case was, or is presumed to have been, while infectious.
            """
            CREATE TABLE trace_rooms (
                case_id BIGINT NOT NULL REFERENCES traces ON DELETE CASCADE,
                room_id BIGINT NOT NULL REFERENCES rooms ON DELETE CASCADE, seconds BIGINT NOT NULL, last_at BIGINT NOT NULL,
                PRIMARY KEY (case_id, room_id))
            """,
            "CREATE INDEX trace_rooms_by_room ON trace_rooms (room_id)",
            // Whom the tracer finds now. `seconds` is what the rule counts, and `reasons` a list of Reason.
            """
            CREATE TABLE findings (
                case_id BIGINT NOT NULL REFERENCES traces ON DELETE CASCADE,
                person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, last_at BIGINT NOT NULL,
                seconds BIGINT NOT NULL, strongest TEXT NOT NULL, reasons TEXT NOT NULL, PRIMARY KEY (case_id, person_id))
            """,
            "CREATE INDEX findings_by_person ON findings (person_id)",
            "CREATE TABLE changes (person_id BIGINT, room_id BIGINT, since BIGINT)",
        ])
}
