import CercaAudit
import CercaPages
import CercaText

extension SiteRoutes {
    /// A searchable page of a service's audit trail.
    package mutating func auditTrail(
        _ pattern: String, of audit: Audit, as access: Access, tabs: @escaping @Sendable (Account) -> [Link]
    ) {
        let headings = [
            Phrase(en: "When", es: "Cuándo", pt: "Quando"), Phrase(en: "Who", es: "Quién", pt: "Quem"), Words.action,
            Phrase(en: "About", es: "Sobre", pt: "Sobre"),
        ]
        let empty = Phrase(
            en: "What staff do will be listed here, for a year.",
            es: "Lo que haga el personal aparecerá aquí durante un año.",
            pt: "O que a equipe fizer aparecerá aqui por um ano.")
        get(pattern, as: access) { visit in
            let listing = visit.listing
            let entries = try await audit.entries(
                matching: listing.search, from: listing.offset, limit: listing.size + 1)
            let body = listing.show(entries, empty: empty) { entries in
                .table(
                    headings,
                    rows: entries.map {
                        ["\(time: $0.time)", "\($0.actor)", "\($0.action)", "\($0.subject.isEmpty ? "—" : $0.subject)"]
                    })
            }
            return Page(Words.audit, tabs: tabs(try visit.account), body: body)
        }
    }
}
