import CercaBase
import CercaCampusAPI
import CercaCryptography
import CercaPages
import CercaStorage
import CercaText

/// What the health office has told people, and whether they have read it. Each notice says all that applied to its
/// reader when it was sent, so a person's latest one replaces the others.
package struct Notices: Sendable {
    static let linkLifetime = Duration.days(30)
    /// True of a row of `notices AS n`.
    static let isReplaced: SQL =
        "EXISTS (SELECT 1 FROM notices AS later WHERE later.person_id = n.person_id AND later.id > n.id)"

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// The latest first.
    package func notices(of person: Person.ID) async throws -> [HealthNotice] {
        try await campus.database.read { try notices(where: "n.person_id = \(person)", in: $0) }
    }

    /// It covers their earlier notices too.
    package func acknowledge(_ id: Int, as person: Person.ID) async throws {
        try await campus.database.write { transaction in
            guard try transaction.rows("SELECT 1 FROM notices WHERE id = \(id) AND person_id = \(person)").count == 1
            else { throw Mistake.notFound }
            try record(.app, to: id, in: transaction)
        }
    }

    /// The notice that a link in a mail leads to.
    func notice(token: String) async throws -> HealthNotice {
        let condition: SQL =
            "n.token_digest = \(Self.digest(of: token)) AND n.sent_at > \(campus.now - Self.linkLifetime)"
        guard let notice = try await campus.database.read({ try notices(where: condition, in: $0).first }) else {
            throw Mistake(NoticeWords.deadLink, status: .notFound)
        }
        return notice
    }

    func acknowledge(token: String) async throws {
        let id = try await notice(token: token).id
        try await campus.database.write { try record(.link, to: id, in: $0) }
    }

    /// The first acknowledgement stands.
    func record(_ answer: HealthNotice.Answer, to id: Int, in transaction: Transaction) throws {
        let time = answer == .unreachable ? nil : campus.now
        try transaction.execute(
            """
            UPDATE notices SET answer = \(answer.rawValue), acknowledged_at = \(time)
            WHERE person_id = (SELECT person_id FROM notices WHERE id = \(id)) AND id <= \(id) AND acknowledged_at IS NULL
            """)
    }

    func notices(where condition: SQL, in transaction: Transaction) throws -> [HealthNotice] {
        try transaction.rows(
            """
            SELECT n.*, l.text, \(Self.isReplaced) AS is_replaced FROM notices AS n JOIN letters AS l ON l.id = n.letter_id
            WHERE \(condition) ORDER BY n.id DESC
            """
        ).map { row in
            var notice = try HealthNotice(row, letter: Self.text(ofLetter: row))
            notice.isReplaced = try row.get("is_replaced")
            return notice
        }
    }

    static func digest(of token: String) -> [UInt8] { SHA256.hash(Array(token.utf8)) }

    static func text(ofLetter row: Row) throws -> Phrase {
        try JSON.decode(Phrase.self, from: Array(row.get("text", as: String.self).utf8))
    }
}

extension HealthNotice {
    /// Of a row of `notices`.
    init(_ row: Row, letter: Phrase) throws {
        let kind = try Kind(rawValue: row.get("kind")) ?? .exposure
        let (isHome, homeUntil): (Bool, UTCDay?) = try (row.get("is_home"), row.get("home_until"))
        let instruction =
            switch (isHome, kind) {
            case (true, .release): NoticeWords.stillHome(until: homeUntil)
            case (true, _): NoticeWords.stayHome(until: homeUntil)
            case (false, .release): NoticeWords.free
            case (false, _): NoticeWords.watch(until: try row.get("watch_until"))
            }
        let text =
            switch kind {
            case .exposure: letter
            case .change: Phrase { NoticeWords.changed[$0] + "\n\n" + letter[$0] }
            case .release: NoticeWords.released
            }
        try self.init(
            id: row.get("id"), kind: kind, sentAt: row.get("sent_at"), text: text, instruction: instruction,
            mustStayHome: isHome)
        lastDayAtHome = homeUntil
        acknowledgedAt = try row.get("acknowledged_at")
    }
}
