import CercaAccounts
import CercaAccountsAPI
import CercaAudit
import CercaBase
import CercaCommands
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// A member's points, who looked at them, and erasing them.
struct HistoryFeature: Feature {
    private static let pageSize = 1000
    private static let look = Phrase(en: "Read the positions", es: "Leyó las posiciones", pt: "Leu as posições")

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func addPages(to routes: inout SiteRoutes) {
        let history = History(tracking)
        HistoryPage(tracking: tracking).add(to: &routes)
        routes.getJSON(
            "tracking/api/me/history", "Who looked at the caller's history, and their consents, newest first.",
            as: .members, query: Listing.query
        ) { visit in
            let member = try await tracking.membership(of: visit).member
            return Slice(
                try await history.records(of: member.id, visit.listing, in: visit.language), size: visit.listing.size)
        }
        routes.postJSON("tracking/api/me/history/erase", "Delete all of the caller's points.", as: .members) {
            Deletion(deleted: try await history.erase(tracking.membership(of: $0).member.id))
        }
        routes.getJSON(
            "tracking/api/members/:id/positions",
            "A member's fixes, oldest first, for that member or an administrator.",
            as: .members,
            query: ["from": "The earliest time, in ISO 8601.", "until": "The time before which they end."],
            positions)
    }

    func removeExpired(in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM member_records WHERE time <= \(tracking.now - Audit.retention)")
    }

    private func positions(_ visit: Visit) async throws -> Slice<Fix> {
        let viewer = try await tracking.membership(of: visit).member
        let from = try Self.time("from", in: visit) ?? Instant(seconds: 0)
        let until = try max(from, Self.time("until", in: visit) ?? tracking.now + .days(2))
        let member = try await History(tracking).allow(.member(viewer), toSee: visit.id, what: Self.look)
        let points = try await tracking.database.read {
            try $0.points(of: member.id, in: from..<until, limit: Self.pageSize + 1)
        }
        return Slice(points.map(\.fix), size: Self.pageSize)
    }

    private static func time(_ name: String, in visit: Visit) throws -> Instant? {
        guard let text = visit.query[name] else { return nil }
        guard let time = Instant(iso8601: text) else {
            throw Mistake(Phrase(verbatim: "Write a time such as 2026-03-01T09:30:00Z."), field: name)
        }
        return time
    }
}
