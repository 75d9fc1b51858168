import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCharts
import CercaPages
import CercaText

struct DashboardPage {
    private typealias Series = [(day: UTCDay, count: Int?)]

    let dashboard: Dashboard

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.dashboard.pattern, as: .observers) { visit in
            let figures = try await dashboard.figures(for: visit.account)
            var graph: HTML?
            if try visit.account.holds(.healthOfficer) {
                graph = try await GraphPage(graph: ContactGraph(campus: dashboard.campus)).card(for: visit)
            }
            let body: HTML = """
                \(tiles(figures))<div class="halves">\(charts(figures))\(graph)</div>\(numbers(figures))\
                \(zones(figures, listing: visit.listing))
                """
            return Page(
                office: Places.dashboard.title, lead: figures.roundedTo.map(DashboardWords.rounding), for: visit,
                body: body)
        }
    }

    private func tiles(_ figures: OutbreakFigures) -> HTML {
        let counts = [
            (figures.recentCases, DashboardWords.recent),
            (figures.days.last?.inIsolation, DashboardWords.isolatedToday),
            (figures.days.last?.inQuarantine, DashboardWords.quarantinedToday),
        ]
        let tiles: [HTML] = counts.map {
            #"<p class="card"><span class="figure">\#(figures.spelled($0))</span> \#($1)</p>"#
        }
        return #"<div class="tiles">\#(tiles)</div>"#
    }

    private func charts(_ figures: OutbreakFigures) -> [HTML] {
        let all: [(Phrase, Series)] = [
            (DashboardWords.curve, figures.days.map { ($0.day, $0.cases) }),
            (DashboardWords.weekly, figures.weeks.map { ($0.monday, $0.cases) }),
            (DashboardWords.isolation, figures.days.map { ($0.day, $0.inIsolation) }),
            (DashboardWords.quarantine, figures.days.map { ($0.day, $0.inQuarantine) }),
        ]
        return all.map { title, series in
            let chart = HTML(late: { context in
                let language = context.language
                let summary = DashboardWords.summary(title, peak: figures.spelled(series.compactMap(\.count).max()))
                var chart = BarChart(
                    summary: summary[language], bars: series.map { ($0.day.phrase[language], $0.count ?? 0) },
                    thousandsMark: language == .portuguese ? "." : ",")
                chart.hiddenUnder = figures.roundedTo
                return HTML(trusted: chart.svg)
            })
            return .card(title, chart)
        }
    }

    private func numbers(_ figures: OutbreakFigures) -> HTML {
        let days: [[HTML]] = figures.days.reversed().map { day in
            ["\(day: day.day)"] + [day.cases, day.inIsolation, day.inQuarantine].map { "\(figures.spelled($0))" }
        }
        let weeks: [[HTML]] = figures.weeks.reversed().map { ["\(day: $0.monday)", "\(figures.spelled($0.cases))"] }
        let headings = [DashboardWords.day, Places.cases.title, DashboardWords.isolation, DashboardWords.quarantine]
        return """
            <details><summary>\(DashboardWords.asTables)</summary>\(HTML.table(headings, rows: days, numbers: [1, 2, 3]))\
            \(HTML.table([DashboardWords.week, Places.cases.title], rows: weeks, numbers: [1]))</details>\
            \(HTML.row([.button(DashboardWords.export, to: DashboardRoutes.file, style: .quiet)]))
            """
    }

    private func zones(_ figures: OutbreakFigures, listing: Listing) -> HTML {
        let isExact = figures.roundedTo == nil
        let empty = isExact ? DashboardWords.noZones : DashboardWords.noLargeZones
        let heading: HTML = #"<h2>\#(DashboardWords.zones)</h2><p class="muted">\#(DashboardWords.zonesHint)</p>"#
        guard let most = figures.buildings.first?.cases else { return "\(heading)\(HTML.empty(empty))" }
        func table(_ zones: [OutbreakFigures.Zone], _ title: Phrase) -> HTML {
            let rows: [[HTML]] = zones.map { zone in
                let building = zone.building.isEmpty ? DashboardWords.noBuilding : Phrase(verbatim: zone.building)
                let name: HTML =
                    zone.room.map { #"\#($0)<span class="muted aside">\#(building)</span>"# } ?? "\(building)"
                let count: HTML = """
                    <meter value="\(zone.cases)" max="\(most)" aria-hidden="true"></meter> \(figures.spelled(zone.cases))
                    """
                let minutes: HTML = "\(number: zone.minutes ?? 0)"
                return [name, count, minutes, zone.lastDay.map { "\(day: $0)" } ?? ""]
            }
            let more = isExact ? [DashboardWords.minutes, DashboardWords.lastDay] : []
            return .table([title, Places.cases.title] + more, rows: rows, numbers: [2])
        }
        let rooms = figures.rooms.filter { listing.matches($0.building, $0.room ?? "") }
        let list = listing.show(listing.window(of: rooms), empty: DashboardWords.noLargeRooms) {
            table($0, DashboardWords.room)
        }
        return "\(heading)\(table(figures.buildings, DashboardWords.building))<h3>\(Places.rooms.title)</h3>\(list)"
    }
}
