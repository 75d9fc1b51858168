import CercaAccounts
import CercaCommands
import CercaStorage

struct HealthFeature: Feature {
    static let migration = Migration(
        "health",
        [
            // Placeholder: add columns and tables, and keep these, which other features read.
            "CREATE TABLE profiles (id TEXT PRIMARY KEY, name TEXT NOT NULL, quarantine_days BIGINT NOT NULL)",
            // `classification` is suspected, probable, confirmed or discarded.
            """
            CREATE TABLE cases (
                id \(SQL.serialKey), person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                profile_id TEXT NOT NULL REFERENCES profiles, classification TEXT NOT NULL, day_zero BIGINT NOT NULL,
                awaits_review BOOLEAN NOT NULL)
            """,
            // The office's orders to stay home, one for each notified contact. Deleting one releases them.
            """
            CREATE TABLE quarantines (
                contact_id BIGINT PRIMARY KEY, person_id BIGINT NOT NULL REFERENCES people ON DELETE CASCADE,
                first_day BIGINT NOT NULL, last_day BIGINT NOT NULL, ordered_at BIGINT NOT NULL)
            """,
        ])

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
