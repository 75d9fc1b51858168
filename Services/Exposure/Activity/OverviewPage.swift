import CercaAccounts
import CercaBase
import CercaCharts
import CercaHTTPServer
import CercaPages
import CercaText

struct OverviewPage {
    private typealias Say = OverviewWords

    private static let periods = [14, 30, 90, 365]

    let frame: ConsoleFrame
    let activity: Activity
    let tests: PendingTests

    func add(to routes: inout SiteRoutes) {
        routes.get("admin/console", as: .healthStaff, page)
        routes.get("admin/console/api/activity", as: .healthStaff) { visit in
            try await Response.json(["days": days(for: visit)])
        }
    }

    private func days(for visit: Visit) async throws -> [Activity.Day] {
        guard let count = Int(visit.query["days"] ?? "14"), (1...Activity.retentionDays).contains(count) else {
            throw Mistake(Say.periodRule, field: "days")
        }
        return try await activity.days(last: count)
    }

    private func page(_ visit: Visit) async throws -> Page {
        let (days, takesTests) = (try await days(for: visit), try await tests.areTaken)
        var doors = [HTML.door(CodeWords.issue, Say.aboutCodes, to: IssuePages.path)]
        if takesTests {
            doors.append(.door(ScanWords.title, Say.aboutScanning, to: ScanPages.path))
            doors.append(.door(TestWords.title, Say.waiting(try await tests.count()), to: PendingTestPages.path))
        } else {
            doors.append(.door(CodeTableWords.title, CodeTableWords.lead, to: CodeTablePages.path))
        }
        let periods: [HTML] = Self.periods.map { count in
            let mark: HTML = count == days.count ? #" aria-current="true""# : ""
            return #"<li><a href="?days=\#(count)"\#(mark)>\#(Say.days(count))</a></li>"#
        }
        let charts = [(Say.issued, \Activity.Day.issued), (Say.used, \.used), (Say.published, \.published)].map {
            title, count in
            chart(title, of: days.map { ($0.day, $0[keyPath: count]) }, in: visit.language)
        }
        let rows: [[HTML]] = days.reversed().map {
            ["\(day: $0.day)", "\(number: $0.issued)", "\(number: $0.used)", "\(number: $0.published)"]
        }
        let table = HTML.table([Say.day, Say.issued, Say.used, Say.published], rows: rows, numbers: [1, 2, 3])
        let body: HTML = """
            \(HTML.grid(doors))<div class="heading"><h2>\(Say.activity)</h2>\
            <nav aria-label="\(Say.period)"><ul>\(periods)</ul></nav></div>\(HTML.grid(charts))\
            <p class="muted">\(Say.note) \(if: !takesTests, "\(Say.padding)")</p>\
            <details><summary>\(Say.asTable)</summary>\(table)</details>
            """
        return frame.page(ConsoleFrame.title, for: visit, body)
    }

    private func chart(_ title: Phrase, of counts: [(day: UTCDay, count: Int)], in language: Language) -> HTML {
        let total = counts.reduce(0) { $0 + $1.count }
        let summary = Say.summary(of: title, total: total, most: counts.map(\.count).max() ?? 0)
        let chart = BarChart(
            summary: summary[language], bars: counts.map { ($0.day.phrase[language], $0.count) },
            thousandsMark: language == .portuguese ? "." : ",")
        return """
            <section class="card chart"><h3>\(title)</h3><strong class="figure">\(number: total)</strong>\
            \(HTML(trusted: chart.svg))</section>
            """
    }
}
