import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaPages
import CercaStorage

/// The health office's work on contacts: review, notices, calls and the dashboard.
struct ContactsFeature: Feature {
    /// What a member's own copy says of each time that they were listed.
    private struct OwnContact: Encodable {
        let state: String
        let advice: String?
        let lastDay: UTCDay?
    }

    private struct OwnCall: Encodable {
        let outcome: String
        let time: Instant
    }

    static let migration = Schema.contacts
    static let options = [Dashboard.smallCountOption.spec]

    private let campus: Campus
    private let dashboard: Dashboard

    init(_ campus: Campus, invocation: Invocation) throws {
        self.campus = campus
        dashboard = Dashboard(campus, smallCount: try invocation[Dashboard.smallCountOption])
    }

    func addPages(to routes: inout SiteRoutes) {
        routes.mount(OfficeAssets.folder.routes)
        QueuePage(campus: campus).add(to: &routes)
        ContactRoutes(contacts: Contacts(campus)).add(to: &routes)
        ContactListPages(contacts: Contacts(campus)).add(to: &routes)
        AddContactPage(contacts: Contacts(campus)).add(to: &routes)
        DecisionPages(contacts: Contacts(campus)).add(to: &routes)
        NotifyPage(contacts: Contacts(campus)).add(to: &routes)
        NoticeRoutes(campus: campus).add(to: &routes)
        NoticePages(campus: campus).add(to: &routes)
        CallPages(calls: Calls(campus)).add(to: &routes)
        DashboardRoutes(dashboard: dashboard).add(to: &routes)
        DashboardPage(dashboard: dashboard).add(to: &routes)
        GraphPage(graph: ContactGraph(campus: campus)).add(to: &routes)
    }

    func homeCard(for person: Person) async throws -> HTML {
        try await NoticePages(campus: campus).homeCard(for: person)
    }

    func copy(of person: Person, in transaction: Transaction) throws -> [String: any Encodable & Sendable] {
        let contacts = try transaction.rows("SELECT * FROM contacts WHERE person_id = \(person.id) ORDER BY id").map {
            try OwnContact(state: $0.get("state"), advice: $0.get("advice"), lastDay: $0.get("last_day"))
        }
        let calls = try transaction.rows(
            "SELECT calls.* FROM calls JOIN notices AS n ON n.id = notice_id WHERE n.person_id = \(person.id) ORDER BY calls.id"
        ).map { try OwnCall(outcome: $0.get("outcome"), time: $0.get("called_at")) }
        let notices = try Notices(campus).notices(where: "n.person_id = \(person.id)", in: transaction)
        return ["listedAsContact": contacts, "notices": notices, "calls": calls]
    }

    /// It tells nobody, and keeps whatever an order that is still in force rests on.
    func removeExpired(in transaction: Transaction) throws {
        try transaction.lock("tracing")
        let (recent, healthLimit) = (campus.now - campus.retention, campus.now - campus.healthRetention)
        let isExpired: SQL = """
            state <> 'notified' AND (case_id IS NULL OR kept_from <= \(recent) AND exposed_at <= \(recent)
                AND NOT EXISTS (SELECT 1 FROM findings AS f WHERE f.case_id = contacts.case_id AND f.person_id = contacts.person_id))
            OR state = 'notified' AND last_day < \(healthLimit) AND notified_at <= \(healthLimit)
            """
        try transaction.execute(
            "DELETE FROM quarantines WHERE contact_id IN (SELECT id FROM contacts WHERE \(isExpired))")
        try transaction.execute("DELETE FROM contacts WHERE \(isExpired)")
        // An officer's note may speak of the case.
        try transaction.execute("UPDATE contacts SET note = NULL WHERE case_id IS NULL AND note IS NOT NULL")
        try transaction.execute("DELETE FROM notices WHERE matters_until < \(healthLimit)")
        try transaction.execute(
            """
            DELETE FROM letters WHERE id NOT IN (SELECT letter_id FROM notices)
                AND id NOT IN (SELECT letter_id FROM contacts WHERE letter_id IS NOT NULL)
            """)
    }

    func examine() async throws -> [Finding] {
        let waiting = try await campus.outbox.waiting()
        let count = "\(waiting.count.counting("notice")) waiting"
        guard let server = campus.outbox.server else {
            let detail = "no --smtp-url, so officers pass notices on by hand at \(QueuePage.mail.path); \(count)"
            return [Finding("campus mail", isHealthy: waiting.isEmpty, detail)]
        }
        let error = waiting.compactMap(\.error).first
        return [Finding("campus mail", isHealthy: error == nil, "\(error ?? server.url); \(count)")]
    }
}
