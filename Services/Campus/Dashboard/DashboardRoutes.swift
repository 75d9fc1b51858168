import CercaAccounts
import CercaCampusAPI
import CercaHTTPServer
import CercaPages
import CercaTables

/// The JSON API of the dashboard.
struct DashboardRoutes {
    static let file = "/campus/api/dashboard/days.csv"

    let dashboard: Dashboard

    func add(to routes: inout SiteRoutes) {
        let campus = dashboard.campus
        routes.getJSON("campus/api/dashboard", "The epidemic curve, people at home and risk zones.", as: .observers) {
            try await dashboard.figures(for: $0.account)
        }
        routes.getJSON(
            "campus/api/office/graph", "Cases and the ties between them, 25 a page.", as: .officers,
            query: Listing.query
        ) { visit in
            let listing = visit.listing
            return try await ContactGraph(campus: campus).cases(
                matching: listing.search, from: listing.offset, limit: listing.size, by: visit.actor)
        }
        let pattern = String(Self.file.dropFirst())
        routes.describe("GET", pattern, "Daily totals.", as: .observers, reply: .bytes("text/csv"))
        routes.get(pattern, as: .observers) { visit in
            let (figures, actor) = try await (dashboard.figures(for: visit.account), visit.actor)
            try await campus.database.write {
                try campus.audit.record(ContactAudit.exportedTotals, by: actor.name, in: $0)
            }
            var table = CSVWriter(header: ["date", "cases", "in_isolation", "in_quarantine"])
            for day in figures.days {
                let counts = [day.cases, day.inIsolation, day.inQuarantine]
                table.add([.text(day.day.description)] + counts.map { .text(figures.spelled($0)) })
            }
            return Response.download(table.bytes, named: "daily-totals.csv")
        }
    }
}

extension OutbreakFigures {
    /// Such as `7` for the health office, and `5+` or `<5` for others.
    func spelled(_ count: Int?) -> String {
        guard let roundedTo else { return String(count ?? 0) }
        return count.map { "\($0)+" } ?? "<\(roundedTo)"
    }
}
