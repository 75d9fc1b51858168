import CercaStorage

extension HealthFeature {
    static let migration = Migration(
        "health",
        [
            // `rules` is a DiseaseRules, or null for a shipped profile. The other columns repeat it, for queries.
            """
            CREATE TABLE profiles (
                id TEXT PRIMARY KEY, name TEXT NOT NULL, disease TEXT NOT NULL, quarantine_days BIGINT NOT NULL,
                is_in_use BOOLEAN NOT NULL, rules TEXT)
            """,
            """
            INSERT INTO profiles (id, name, disease, quarantine_days, is_in_use) VALUES
                ('covid-19-who', 'COVID-19 (WHO, 2021)', 'covid-19', 14, TRUE),
                ('covid-19-cdc', 'COVID-19 (CDC, 2020)', 'covid-19', 14, FALSE),
                ('covid-19-brazil', 'COVID-19 (Brasil, 2022)', 'covid-19', 10, FALSE)
            """,
            // `stated` is the classification that a person or an officer gave. The columns from `classification` on are
            // derived from the others and from the case's results.
            """
            CREATE TABLE cases (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                profile_id TEXT NOT NULL REFERENCES profiles, source TEXT NOT NULL, reported_at BIGINT NOT NULL,
                reported_on BIGINT NOT NULL, stated TEXT, is_accepted BOOLEAN NOT NULL, outcome TEXT NOT NULL,
                onset BIGINT, at_home_since BIGINT, kept_from BIGINT NOT NULL, classification TEXT NOT NULL,
                awaits_review BOOLEAN NOT NULL, day_zero BIGINT NOT NULL, isolation_last BIGINT)
            """,
            "CREATE INDEX cases_by_person ON cases (person_id)",
            "CREATE INDEX cases_by_isolation ON cases (isolation_last)",
            // The office's orders to stay home, one for each notified contact. Deleting one releases them.
            """
            CREATE TABLE quarantines (
                contact_id BIGINT PRIMARY KEY, person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                first_day BIGINT NOT NULL, last_day BIGINT NOT NULL, ordered_at BIGINT NOT NULL)
            """,
            "CREATE INDEX quarantines_of_person ON quarantines (person_id)",
            // `versions` lists every TestSample that the row has held. A result that `counts` can set its case's day 0.
            """
            CREATE TABLE results (
                id \(SQL.serialKey), state TEXT NOT NULL, person_id BIGINT REFERENCES people ON DELETE CASCADE,
                case_id BIGINT REFERENCES cases ON DELETE CASCADE, profile_id TEXT NOT NULL REFERENCES profiles,
                source TEXT NOT NULL, called TEXT, called_key TEXT, called_name TEXT, called_words TEXT NOT NULL,
                reading TEXT NOT NULL, sampled_on BIGINT NOT NULL, onset BIGINT, test TEXT, sample_id TEXT,
                versions TEXT NOT NULL, counts BOOLEAN NOT NULL, kept_from BIGINT NOT NULL)
            """,
            "CREATE INDEX results_by_person ON results (person_id)",
            "CREATE INDEX results_by_case ON results (case_id)",
            "CREATE INDEX results_by_key ON results (called_key)",
            "CREATE INDEX results_waiting ON results (id) WHERE state = 'waiting'",
            // It is in force from `first_day` until the day before `ended_on`. One that `is_order` keeps someone at home by
            // itself; the others only cut short what `override_cuts` names.
            """
            CREATE TABLE overrides (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                restriction TEXT NOT NULL, first_day BIGINT NOT NULL, last_day BIGINT, ended_on BIGINT,
                is_order BOOLEAN NOT NULL, reason TEXT NOT NULL)
            """,
            "CREATE INDEX overrides_by_person ON overrides (person_id)",
            """
            CREATE TABLE override_cuts (
                override_id BIGINT NOT NULL REFERENCES overrides ON DELETE CASCADE,
                case_id BIGINT REFERENCES cases ON DELETE CASCADE, contact_id BIGINT, last_day BIGINT NOT NULL)
            """,
            "CREATE INDEX cuts_by_override ON override_cuts (override_id)",
            """
            CREATE TABLE health_events (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                case_id BIGINT REFERENCES cases ON DELETE CASCADE, time BIGINT NOT NULL, aspect TEXT NOT NULL,
                summary TEXT NOT NULL, source TEXT NOT NULL, author TEXT, note TEXT)
            """,
            "CREATE INDEX health_events_by_person ON health_events (person_id)",
            "CREATE INDEX health_events_by_case ON health_events (case_id)",
            """
            CREATE TABLE symptom_checks (
                person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE, day BIGINT NOT NULL, symptoms TEXT NOT NULL,
                PRIMARY KEY (person_id, day))
            """,
            "CREATE INDEX symptom_checks_by_day ON symptom_checks (day)",
            """
            CREATE TABLE passes (
                digest BYTEA PRIMARY KEY, person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                expires_at BIGINT NOT NULL)
            """,
        ])
}
