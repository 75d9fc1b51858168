import CercaBase
import CercaPages
import CercaPush
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The record of arrivals, departures, silences and calls for help.
struct Alerts: Sendable {
    static let migration = Migration(
        "alerts",
        [
            // An SOS stands for every call that its member made from `time` to `last_time`, and is pushed again at
            // `remind_at`. `terms` are what a search finds.
            """
            CREATE TABLE alerts (
                id \(SQL.serialKey), member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, kind TEXT NOT NULL,
                time BIGINT NOT NULL, last_time BIGINT NOT NULL, received_at BIGINT NOT NULL, is_late BOOLEAN NOT NULL,
                place TEXT, latitude DOUBLE PRECISION, longitude DOUBLE PRECISION, accuracy DOUBLE PRECISION, address TEXT,
                note TEXT, ended_at BIGINT, acknowledged_by TEXT, remind_at BIGINT, terms TEXT NOT NULL)
            """,
            "CREATE INDEX alerts_by_member ON alerts (member_id, kind, time)",
            "CREATE INDEX alerts_by_age ON alerts (received_at)",
            "CREATE INDEX alerts_by_reminder ON alerts (remind_at) WHERE remind_at IS NOT NULL",
            """
            CREATE TABLE alert_settings (
                network_id BIGINT PRIMARY KEY REFERENCES networks ON DELETE CASCADE, silence_minutes BIGINT NOT NULL)
            """,
        ])
    /// An SOS that nobody has acknowledged.
    static let isWaiting: SQL = "(kind = 'sos' AND ended_at IS NULL)"

    let tracking: Tracking

    init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// Records an arrival, a departure or a silence, and pushes it unless it is late. The member must be locked.
    func raise(
        _ kind: Alert.Kind, about member: Member, at time: Instant, place: String? = nil, isLate: Bool,
        in transaction: Transaction
    ) throws {
        let id = try insert(kind, about: member, at: time, place: place, isLate: isLate, in: transaction)
        if !isLate {
            let message = PushMessage(
                title: AlertWords.news(kind, of: member.name), text: tracking.pushText(at: time),
                link: Places.alerts.path, topic: Self.topic(id), lasting: .minutes(60))
            try tracking.notifyAdministrators(of: member, message, in: transaction)
        }
        try announce(id, about: member, in: transaction)
    }

    func insert(
        _ kind: Alert.Kind, about member: Member, at time: Instant, place: String? = nil, isLate: Bool,
        in transaction: Transaction
    ) throws -> Int {
        let terms = "\(AlertWords.title(of: kind).terms) \(place?.folded ?? "")"
        return try transaction.value(
            """
            INSERT INTO alerts (member_id, kind, time, last_time, received_at, is_late, place, terms)
            VALUES (\(member.id), \(kind.rawValue), \(time), \(time), \(tracking.now), \(isLate), \(place), \(terms))
            RETURNING id
            """)
    }

    func announce(_ id: Int, about member: Member, in transaction: Transaction) throws {
        try LiveMap(tracking).announce("alert", id: id, about: member, in: transaction)
    }

    static func topic(_ id: Int) -> String { "alert \(id)" }

    /// Waiting calls for help first, then the newest, and one more than the page holds.
    func find(_ listing: Listing, in scope: Scope, language: Language) async throws -> [Alert] {
        let tail: SQL = "LIMIT \(listing.size + 1) OFFSET \(listing.offset)"
        return try await read(SQL.words(holding: listing.search), tail, in: scope, language: language)
    }

    func alert(_ id: Int, for viewer: Member, language: Language) async throws -> Alert {
        guard let found = try await read("id = \(id)", "", in: Scope(viewer), language: language).first else {
            throw Mistake.notFound
        }
        return found
    }

    /// The calls for help that wait, and for an hour the viewer's own last one that was acknowledged.
    func calls(for viewer: Member) async throws -> [Alert] {
        let answered: SQL = "kind = 'sos' AND member_id = \(viewer.id) AND ended_at > \(tracking.now - .minutes(60))"
        let found = try await read(
            "(\(Self.isWaiting) OR (\(answered)))", "LIMIT 25", in: Scope(viewer), language: viewer.language)
        let own = found.first { $0.member == viewer.id }
        return found.filter { $0.endedAt == nil || $0 == own }
    }

    /// The look is recorded.
    private func read(_ condition: SQL, _ tail: SQL, in scope: Scope, language: Language) async throws -> [Alert] {
        let found = try await tracking.database.read {
            try $0.alerts(of: scope.condition, where: condition, tail, in: language)
        }
        try await History(tracking).recordLooks(AlertWords.look, by: scope.viewer, at: found.map(\.member))
        return found
    }
}

extension Transaction {
    /// The first condition is on the table `members`.
    func alerts(of members: SQL, where condition: SQL, _ tail: SQL = "", in language: Language) throws -> [Alert] {
        try rows(
            """
            SELECT * FROM (
                SELECT alerts.*, members.name, members.words || ' ' || terms AS words
                FROM alerts JOIN members ON members.id = member_id WHERE \(members)
            ) AS found WHERE \(condition) ORDER BY \(Alerts.isWaiting) DESC, time DESC, id DESC \(tail)
            """
        ).map { row in
            guard let kind = Alert.Kind(rawValue: try row.get("kind")) else {
                throw Failure("a stored alert is damaged")
            }
            return try Alert(
                id: row.get("id"), kind: kind, member: row.get("member_id"), name: row.get("name"),
                time: row.get("time"),
                isLate: row.get("is_late"), place: row.get("place"), spot: Whereabouts(row)?.spot(in: language),
                note: row.get("note"), endedAt: row.get("ended_at"), acknowledgedBy: row.get("acknowledged_by"))
        }
    }
}
