import CercaAccounts
import CercaCampusAPI
import CercaCharts
import CercaPages
import CercaText

/// The contact graph, as a picture and as a table. Only officers see it.
struct GraphPage {
    private static let link = Link(DashboardWords.graph, "/campus/office/graph")
    private static let linksShown = 20

    let graph: ContactGraph

    func add(to routes: inout SiteRoutes) {
        routes.get(Self.link.pattern, as: .officers) { visit in
            let listing = Listing(path: Self.link.path, query: visit.query, size: ContactGraph.size)
            let window = try await graph.cases(
                matching: listing.search, from: listing.offset, limit: listing.size + 1, by: visit.actor)
            let body = listing.show(window, empty: DashboardWords.noCases) {
                "\(HTML.card(nil, picture($0)))\(table($0))"
            }
            return Page(office: Self.link.title, for: visit, body: body)
        }
    }

    /// The latest cases, for the dashboard.
    func card(for visit: Visit) async throws -> HTML {
        let cases = try await graph.cases(limit: ContactGraph.size, by: visit.actor)
        let more = HTML.button(DashboardWords.wholeGraph, to: Self.link.path, style: .quiet)
        return .card(Self.link.title, cases.isEmpty ? .empty(DashboardWords.noCases) : "\(picture(cases))\(more)")
    }

    private func picture(_ cases: [GraphCase]) -> HTML {
        let hubs = cases.reversed().map {
            NetworkChart.Hub(id: $0.source.caseID, leaves: $0.contacts, leadsTo: $0.laterCases, tiedTo: $0.sharesWith)
        }
        let chart = HTML(late: { context in
            HTML(trusted: NetworkChart(summary: DashboardWords.graphSummary[context.language], hubs: hubs).svg)
        })
        return #"\#(chart)<p class="muted">\#(DashboardWords.legend)</p>"#
    }

    private func table(_ cases: [GraphCase]) -> HTML {
        func links(_ ids: [Int]) -> HTML {
            let shown: [HTML] = ids.suffix(Self.linksShown).map {
                #"<a class="case" href="\#(url: Places.contacts(of: $0))">#\#($0)</a> "#
            }
            return ids.isEmpty ? "–" : "\(shown)\(if: ids.count > shown.count, "+\(ids.count - shown.count)")"
        }
        let headings = [
            ContactWords.source, DashboardWords.dayZero, Places.contacts.title, DashboardWords.laterCases,
            DashboardWords.sharesWith,
        ]
        let rows: [[HTML]] = cases.map {
            [
                .officeCase($0.source), "\(day: $0.dayZero)", "\(number: $0.contacts)", links($0.laterCases),
                links($0.sharesWith),
            ]
        }
        return .table(headings, rows: rows, numbers: [2])
    }
}
