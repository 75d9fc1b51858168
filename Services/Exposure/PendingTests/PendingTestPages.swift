import CercaAccounts
import CercaBase
import CercaPages
import CercaText

struct PendingTestPages {
    static let path = ConsoleFrame.path + "/tests"
    static let formPath = path + "/new"

    let frame: ConsoleFrame
    let tests: PendingTests

    func add(to routes: inout SiteRoutes) {
        routes.get("admin/console/tests", as: .healthStaff, list)
        routes.form("admin/console/tests/new", as: .healthStaff, show: form, submit: register)
        routes.get("admin/console/tests/:id", as: .healthStaff, detail)
        routes.post("admin/console/tests/:id/result", as: .healthStaff) { visit in
            let result = try visit.form.choice("result", of: PendingTests.Result.self)
            try await tests.decide(visit.parameter("id"), as: result, by: visit.actor)
            return Redirect(Self.path, saying: TestWords.decided)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (listing, all) = (visit.listing, try await tests.tests(for: visit.actor))
        let window = try await onOwnThread { listing.window(of: all.filter { listing.matches($0.name, $0.testID) }) }
            .get()
        let table = listing.show(window, empty: TestWords.none) { tests in
            .table([TestWords.testID, TestWords.name, TestWords.registered, TestWords.erasedOn], rows: tests.map(row))
        }
        let body: HTML =
            try await tests.areTaken
            ? "\(HTML.row([.button(ScanWords.title, to: ScanPages.path)]))\(table)"
            : "\(HTML.pointerToCodes)\(if: !all.isEmpty, table)"
        return frame.page(TestWords.title, lead: TestWords.lead, for: visit, body)
    }

    private func row(_ test: PendingTests.Test) -> [HTML] {
        [
            #"<a class="receipt" href="\#(Self.path)/\#(test.id)">\#(test.testID)</a>"#, "\(test.name)",
            "\(time: test.expiresAt - PendingTests.lifetime)", "\(day: test.expiresAt.day)",
        ]
    }

    /// The form holds its own ticket, so that a later scan in another tab cannot put its key under this name.
    private func form(_ visit: Visit) async throws -> Page {
        guard try await tests.areTaken else { return frame.page(TestWords.register, for: visit, .pointerToCodes) }
        let ticket = visit.form["ticket"] ?? visit.request.cookie(Tickets.cookieName) ?? ""
        guard let link = tests.tickets.link(in: ticket) else { return scanAgain(because: TestWords.noTicket, visit) }
        do {
            try tests.requireFresh(link)
        } catch {
            return scanAgain(because: error.message, visit)
        }
        let length: HTML = #" maxlength="\#(PendingTests.textLimit)""#
        let form = HTML.form(
            Self.formPath, submit: TestWords.registerIt, .hidden("ticket", ticket),
            Field("name", TestWords.name).text(attributes: length),
            Field("test", TestWords.testID).text(attributes: length))
        return frame.page(TestWords.register, lead: TestWords.covers(link.key.day), for: visit, .card(nil, form))
    }

    private func scanAgain(because cause: Phrase, _ visit: Visit) -> Page {
        frame.page(
            TestWords.register, for: visit,
            .notice(.warn, "<p>\(cause)</p>\(HTML.button(ScanWords.title, to: ScanPages.path))"))
    }

    private func register(_ visit: Visit) async throws -> Redirect {
        let form = visit.form
        guard let link = tests.tickets.link(in: form["ticket"] ?? "") else { throw Mistake(TestWords.noTicket) }
        let id = try await tests.register(
            link, name: form.text("name", limit: PendingTests.textLimit),
            testID: form.text("test", limit: PendingTests.textLimit), by: visit.actor)
        return Redirect("\(Self.path)/\(id)", saying: TestWords.saved, cookies: [tests.tickets.cookie(nil)])
    }

    private func detail(_ visit: Visit) async throws -> Page {
        guard let test = try await tests.tests(id: visit.parameter("id"), for: visit.actor).first else {
            throw TestWords.gone
        }
        let facts = HTML.facts([
            (TestWords.name, "\(test.name)"), (TestWords.testID, "\(test.testID)"),
            (TestWords.registered, "\(time: test.expiresAt - PendingTests.lifetime)"),
            (TestWords.erasedOn, "\(time: test.expiresAt)"),
        ])
        let action = "\(Self.path)/\(test.id)/result"
        let positive = HTML.form(
            action, submit: TestWords.confirm, confirm: TestWords.askConfirm, .hidden("result", "positive"))
        let negative = HTML.form(
            action, submit: TestWords.erase, style: .danger, confirm: TestWords.askErase, .hidden("result", "negative"))
        let choices = HTML.grid([
            .card(TestWords.positive, "<p>\(TestWords.ifPositive)</p>\(positive)"),
            .card(TestWords.negative, "<p>\(TestWords.ifNegative)</p>\(negative)"),
        ])
        return frame.page(TestWords.one, for: visit, "\(HTML.card(nil, facts))\(choices)")
    }
}
