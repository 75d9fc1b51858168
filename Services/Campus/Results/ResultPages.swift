import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// The queue of results that match nobody, and what an officer does with one result.
struct ResultPages {
    let records: HealthRecords

    private var campus: Campus { records.campus }

    private static func path(of id: Int) -> String { "\(Places.results.path)/\(id)" }

    func add(to routes: inout SiteRoutes) {
        let (pattern, results) = (Places.results.pattern + "/:id", Results(campus))
        routes.get(Places.results.pattern, as: .officers, list)
        routes.form(pattern, as: .officers, show: page) { visit in
            let sample = try SampleForm.read(visit.form)
            try await campus.database.write { try results.correct(visit.id, to: sample, by: visit.actor, in: $0) }
            return Redirect(Self.path(of: try visit.id), saying: Words.saved)
        }
        routes.post(pattern + "/assign", as: .officers) { visit in
            let owner = try visit.form["person"].map { text in
                guard let id = Int(text) else { throw Mistake.notFound }
                return id
            }
            let given = try await campus.database.write {
                try results.assign(visit.id, to: owner, by: visit.actor, in: $0)
            }
            return Redirect(given.personID.map(Places.record) ?? Places.results.path, saying: Words.done)
        }
        routes.post(pattern + "/dismiss", as: .officers, showing: page) { visit in
            let reason = visit.form["reason"] ?? ""
            try await campus.database.write { try results.dismiss(visit.id, reason: reason, by: visit.actor, in: $0) }
            return Redirect(Places.results.path, saying: Words.done)
        }
        routes.form("campus/office/people/:id/result", as: .officers, show: newResult) { visit in
            let sample = try SampleForm.read(visit.form)
            try await campus.database.write { try results.enter(sample, for: visit.id, by: visit.actor, in: $0) }
            return Redirect(Places.record(of: try visit.id), saying: Words.saved)
        }
    }

    static func table(_ results: [TestResult], namesPeople: Bool) -> HTML {
        let rows: [[HTML]] = results.map { result in
            let sample = result.sample
            let link = HealthHTML.link("\(day: sample.sampledOn)", to: path(of: result.id))
            let named = HealthHTML.link("\(result.name ?? result.called ?? "—")", to: path(of: result.id))
            let first: [HTML] =
                namesPeople ? [named, "\(result.called ?? "—")", HealthHTML.day(sample.sampledOn)] : [link]
            return first + [badge(sample), "\(sample.test ?? "—")", "\(HealthTerms.title(result.source))"]
        }
        let first = namesPeople ? [Words.name, RecordWords.identifier] : []
        return .table(
            first + [ResultWords.sampledOn, ResultWords.one, ResultWords.test, RecordWords.whoSaid], rows: rows)
    }

    private static func badge(_ sample: TestSample) -> HTML {
        .badge(HealthTerms.title(sample.reading), sample.reading == .positive ? .bad : .plain)
    }

    private func list(_ visit: Visit) async throws -> Page {
        let state = visit.query["state"].flatMap(TestResult.State.init) ?? .waiting
        let results = try await records.results(visit.listing, in: state, by: visit.actor)
        let views: [(Phrase, String?)] = TestResult.State.allCases.map { (ResultWords.title($0), $0.rawValue) }
        let body: [HTML] = [
            .row([.button(ResultWords.importThem, to: Places.imports.path)]),
            HealthHTML.filters(views, key: "state", chosen: state.rawValue, at: Places.results.path),
            visit.listing.show(results, empty: ResultWords.none(state)) { Self.table($0, namesPeople: true) },
        ]
        return Page(staff: Places.results.title, for: visit, body: "\(body)")
    }

    private func page(_ visit: Visit) async throws -> Page {
        let result = try await records.result(visit.id, by: visit.actor)
        let path = Self.path(of: result.id)
        let correct = HTML.form(path, submit: Words.save, SampleForm.fields(result.sample, today: campus.today))
        let dismiss = HTML.form(
            path + "/dismiss", submit: ResultWords.dismiss, style: .danger, "<p>\(ResultWords.dismissEffect)</p>",
            result.state == .matched ? RecordPages.reasonField : "")
        let actions: HTML = """
            \(HealthHTML.folded(ResultWords.correct, action: path, correct))\
            \(if: result.state != .dismissed, HealthHTML.folded(ResultWords.dismiss, action: path + "/dismiss", dismiss))
            """
        let seeksOwner = result.state != .matched || visit.query["move"] != nil
        let owners = seeksOwner ? try await chooser(for: result, listing: visit.listing) : ""
        let body: HTML =
            #"<div class="grid">\#(summary(result))\#(HTML.card(CaseWords.actions, actions))</div>\#(owners)"#
        return Page(staff: ResultWords.one, for: visit, assets: HealthHTML.style, body: body)
    }

    private func summary(_ result: TestResult) -> HTML {
        let sample = result.sample
        let facts = HealthHTML.facts([
            (Words.name, "\(result.name ?? "—")"), (RecordWords.identifier, "\(result.called ?? "—")"),
            (ResultWords.one, Self.badge(sample)), (ResultWords.sampledOn, HealthHTML.day(sample.sampledOn)),
            (CaseWords.onset, HealthHTML.day(sample.onset)), (ResultWords.test, "\(sample.test ?? "—")"),
            (ResultWords.sampleID, "\(sample.sampleID ?? "—")"),
            (RecordWords.whoSaid, "\(HealthTerms.title(result.source))"),
        ])
        guard let person = result.personID else { return .card(nil, facts) }
        let move = HTML.button(ResultWords.move, to: Self.path(of: result.id) + "?move=1", style: .quiet)
        let links = HTML.row([
            .button(RecordWords.record, to: Places.record(of: person)), result.source == .person ? "" : move,
        ])
        return .card(nil, "\(facts)\(links)")
    }

    private func chooser(for result: TestResult, listing: Listing) async throws -> HTML {
        let action = Self.path(of: result.id) + "/assign"
        let people = HealthHTML.chooser(try await records.people(listing), listing: listing) {
            .form(action, submit: ResultWords.give, style: .quiet, .hidden("person", String($0.id)))
        }
        let new = HTML.row([.form(action, submit: ResultWords.makePerson, style: .quiet)])
        return "<h2>\(ResultWords.whose)</h2>\(if: result.state != .matched && result.called != nil, new)\(people)"
    }

    private func newResult(_ visit: Visit) async throws -> Page {
        let person = try await campus.database.read { try $0.person(visit.id) }
        let form = HTML.form(visit.request.path, submit: Words.save, SampleForm.fields(nil, today: campus.today))
        return Page(staff: ResultWords.enter, lead: Phrase(verbatim: person.name), for: visit, body: .card(nil, form))
    }
}
