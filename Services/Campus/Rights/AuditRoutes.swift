import CercaAccounts
import CercaAccountsAPI
import CercaAudit
import CercaBase
import CercaPages

/// The audit trail, which names those it is about only by number.
struct AuditRoutes {
    private struct Entry: Codable {
        let time: Instant
        let actor: String
        let action: String
        let subject: String
    }

    let audit: Audit

    func add(to routes: inout SiteRoutes) {
        routes.auditTrail(Places.audit.pattern, of: audit, as: .auditors) { $0.staffTabs }
        routes.getJSON(
            "campus/api/audit", "Who read or changed what, newest first.", as: .auditors, query: Listing.query
        ) { visit in
            let listing = visit.listing
            let entries = try await audit.entries(
                matching: listing.search, from: listing.offset, limit: listing.size + 1)
            let shown = entries.map {
                Entry(time: $0.time, actor: $0.actor, action: $0.action[visit.language], subject: $0.subject)
            }
            return Slice(shown, size: listing.size)
        }
    }
}
