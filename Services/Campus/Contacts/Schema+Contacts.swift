import CercaStorage

extension Schema {
    static let contacts = Migration(
        "contacts",
        [
            // The text of one order, with the site's address and language then, for the notices that follow from it
            // when a command, which may know neither, changes a case.
            """
            CREATE TABLE letters (
                id \(SQL.serialKey), text TEXT NOT NULL, site_url TEXT NOT NULL, site_name TEXT NOT NULL,
                language TEXT NOT NULL)
            """,
            // After `matters_until` nobody needs a call about it.
            """
            CREATE TABLE notices (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                letter_id BIGINT NOT NULL REFERENCES letters, kind TEXT NOT NULL, sent_at BIGINT NOT NULL,
                is_home BOOLEAN NOT NULL, home_until BIGINT, watch_until BIGINT, matters_until BIGINT NOT NULL,
                token_digest BYTEA UNIQUE, answer TEXT, acknowledged_at BIGINT)
            """,
            "CREATE INDEX notices_by_person ON notices (person_id, id)",
            "CREATE INDEX notices_by_end ON notices (matters_until)",
            """
            CREATE TABLE calls (
                id \(SQL.serialKey), notice_id BIGINT NOT NULL REFERENCES notices ON DELETE CASCADE, outcome TEXT NOT NULL,
                note TEXT, officer TEXT NOT NULL, called_at BIGINT NOT NULL)
            """,
            "CREATE INDEX calls_by_notice ON calls (notice_id)",
            // `exposed_at` is the later of the tracer's last exposure and `met_at`, the end of the day that an officer gave.
            // A contact `is_withdrawn` when released for want of evidence, and not by an officer. `decided_until` is the
            // end of the day of the last decision, and the `told` columns are what `last_day` was worked out from. A
            // notified contact `is_kept` to those dates when the records have since changed without an officer.
            """
            CREATE TABLE contacts (
                id \(SQL.serialKey), case_id BIGINT REFERENCES cases ON DELETE SET NULL,
                person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, state TEXT NOT NULL,
                is_found BOOLEAN NOT NULL, is_withdrawn BOOLEAN NOT NULL, evidence TEXT, met_at BIGINT,
                exposed_at BIGINT NOT NULL, note TEXT, decided_until BIGINT, advice TEXT, last_day BIGINT,
                told_exposed_at BIGINT, told_days BIGINT, letter_id BIGINT REFERENCES letters, notified_at BIGINT,
                notice_id BIGINT REFERENCES notices ON DELETE SET NULL, kept_from BIGINT NOT NULL,
                is_kept BOOLEAN NOT NULL DEFAULT FALSE, UNIQUE (case_id, person_id))
            """,
            "CREATE INDEX contacts_by_person ON contacts (person_id)",
            "CREATE INDEX contacts_by_state ON contacts (state, case_id)",
            "CREATE INDEX contacts_by_notice ON contacts (notice_id)",
        ])
}
