import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// An officer's page of one case.
struct CasePages {
    let records: HealthRecords
    let codes: ExposureCodes

    private var campus: Campus { records.campus }

    static func path(of id: Int) -> String { "\(Places.cases.path)/\(id)" }

    func add(to routes: inout SiteRoutes) {
        let pattern = Places.cases.pattern + "/:id"
        routes.form(pattern, as: .officers, show: page) { visit in
            let details = try CaseForm.read(visit.form)
            try await campus.database.write { try Cases(campus).change(visit.id, to: details, by: visit.actor, in: $0) }
            return Redirect(Self.path(of: try visit.id), saying: Words.saved)
        }
        routes.post(pattern + "/accept", as: .officers) { visit in
            try await campus.database.write { try Cases(campus).accept(visit.id, by: visit.actor, in: $0) }
            return Redirect(Places.contacts(of: try visit.id), saying: Words.done)
        }
        routes.post(pattern + "/discard", as: .officers, showing: page) { visit in
            let reason = try visit.form.text("reason", limit: 500)
            try await campus.database.write {
                try Cases(campus).discard(visit.id, reason: reason, by: visit.actor, in: $0)
            }
            return Redirect(Self.path(of: try visit.id), saying: Words.done)
        }
        routes.post(pattern + "/exposure-code", as: .officers, issueCode)
    }

    private func page(_ visit: Visit) async throws -> Page {
        let (record, whole) = try await records.caseRecord(visit.id, by: visit.actor)
        let profiles = try await campus.database.read { try Profiles(campus).all(in: $0) }
        let results = whole.results.filter { $0.caseID == record.id }
        let resultList: HTML = "<h2>\(Places.results.title)</h2>\(ResultPages.table(results, namesPeople: false))"
        let accept = HTML.form(Self.path(of: record.id) + "/accept", submit: CaseWords.accept)
        let body: HTML = """
            \(if: record.awaitsReview, .notice(.warn, "<p>\(CaseWords.review)</p>\(accept)"))\
            <div class="grid">\(summary(record, standing: whole.standing))\(actions(record, profiles: profiles))</div>\
            \(if: !results.isEmpty, resultList)\
            \(HealthHTML.history(whole.history.filter { $0.caseID == record.id }, time: campus.time))\
            \(if: record.reportedBy == .person, HealthHTML.checks(whole.checks))
            """
        let title = Phrase { "\(CaseWords.one[$0]) \(record.id)" }
        return Page(
            staff: title, lead: Phrase(verbatim: record.person.name), for: visit, assets: HealthHTML.style, body: body)
    }

    private func summary(_ record: CaseRecord, standing: Standing) -> HTML {
        let facts = HealthHTML.facts([
            (CaseWords.dayZero, HealthHTML.day(record.dayZero)),
            (CaseWords.calculatedEnd, HealthHTML.day(record.isolationLastDay)),
            (CaseWords.reported, HealthHTML.day(record.reportedOn)),
            (RecordWords.whoSaid, "\(HealthTerms.title(record.reportedBy))"),
            (HealthTerms.title(HealthEvent.Aspect.outcome), "\(HealthTerms.title(record.details.outcome ?? .unknown))"),
            (CaseWords.profile, "\(record.profileName)"), (RecordWords.phone, "\(record.person.phone ?? "—")"),
        ])
        let links = HTML.row([
            record.awaitsReview ? "" : .button(Places.contacts.title, to: Places.contacts(of: record.id)),
            .button(RecordWords.record, to: Places.record(of: record.person.id), style: .quiet),
            .button(Places.visits.title, to: Places.record(of: record.person.id) + "/visits", style: .quiet),
        ])
        return .card(
            RecordWords.today, "<p>\(HealthHTML.badge(record)) \(HealthHTML.badge(standing))</p>\(facts)\(links)")
    }

    private func actions(_ record: CaseRecord, profiles: [DiseaseProfile]) -> HTML {
        let (path, classification) = (Self.path(of: record.id), record.details.classification)
        let change = HTML.form(
            path, submit: Words.save, CaseForm.fields(record, profiles: profiles, today: campus.today))
        let discard = HTML.form(
            path + "/discard", submit: CaseWords.discard, style: .danger, "<p>\(CaseWords.discardEffect)</p>",
            RecordPages.reasonField)
        let code = HTML.form(path + "/exposure-code", submit: CaseWords.issueCode, "<p>\(CaseWords.codeUse)</p>")
        let offersCode = classification == .confirmed && codes.isConnected
        let body: HTML = """
            \(HealthHTML.folded(CaseWords.change, action: path, change))\
            \(if: classification != .discarded, HealthHTML.folded(CaseWords.discard, action: path + "/discard", discard))\
            \(if: offersCode, HealthHTML.folded(CaseWords.code, action: path + "/exposure-code", code))
            """
        return .card(CaseWords.actions, body)
    }

    private func issueCode(_ visit: Visit) async throws -> Page {
        let issued = try await codes.issue(forCase: visit.id, by: visit.actor)
        let actions = HTML.row([
            .copyButton(issued.code), .button(Words.back, to: Self.path(of: try visit.id), style: .quiet),
        ])
        let body: HTML = """
            <p class="figure spelled">\(issued.code)</p>\
            <p>\(CaseWords.codeOnce) \(campus.time.phrase(for: issued.expiresAt)).</p>\(actions)
            """
        return Page(staff: CaseWords.code, for: visit, assets: HealthHTML.style, body: .card(nil, body))
    }
}
