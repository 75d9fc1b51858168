import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// An officer's page of one person, with the forms that override their dates.
struct RecordPages {
    let records: HealthRecords

    private var campus: Campus { records.campus }

    func add(to routes: inout SiteRoutes) {
        let path = "campus/office/people/:id"
        routes.get(path, as: .officers, page)
        routes.post(path + "/override", as: .officers, showing: page) { visit in
            let wish = try StandingOverride(
                visit.form.choice("restriction", of: Restriction.self), lastDay: visit.form.dayIfGiven("lastDay"),
                reason: visit.form.text("reason", limit: 500))
            return try await set(wish, on: visit)
        }
        routes.post(path + "/release", as: .officers, showing: page) { visit in
            try await set(StandingOverride(.none, reason: visit.form.text("reason", limit: 500)), on: visit)
        }
        routes.post(path + "/withdraw", as: .officers, showing: page) { visit in
            let reason = try visit.form.text("reason", limit: 500)
            try await campus.database.write {
                try Overrides(campus).withdraw(for: visit.id, reason: reason, by: visit.actor, in: $0)
            }
            return Redirect(Places.record(of: try visit.id), saying: Words.saved)
        }
    }

    static var reasonField: HTML { Field("reason", RecordWords.reason, hint: RecordWords.officeOnly).text() }

    private func set(_ wish: StandingOverride, on visit: Visit) async throws -> Redirect {
        try await campus.database.write { try Overrides(campus).set(wish, for: visit.id, by: visit.actor, in: $0) }
        return Redirect(Places.record(of: try visit.id), saying: Words.saved)
    }

    private func page(_ visit: Visit) async throws -> Page {
        let record = try await records.record(of: visit.id, by: visit.actor)
        let cases: HTML = "<h2>\(Places.cases.title)</h2>\(CaseListPages.table(record.cases, namesPeople: false))"
        let results: HTML = "<h2>\(Places.results.title)</h2>\(ResultPages.table(record.results, namesPeople: false))"
        let body: HTML = """
            <div class="grid">\(summary(record))\(overrides(record))</div>\
            \(if: !record.cases.isEmpty, cases)\(if: !record.results.isEmpty, results)\
            \(HealthHTML.history(record.history, time: campus.time))\(HealthHTML.checks(record.checks))
            """
        var page = Page(staff: RecordWords.record, for: visit, assets: HealthHTML.style, body: body)
        page.lead = Phrase(verbatim: record.person.name)
        return page
    }

    private func summary(_ record: HealthRecord) -> HTML {
        let (person, path) = (record.person, Places.record(of: record.person.id))
        let override: HTML? = record.override.map {
            let title = HealthTerms.title(Standing(restriction: $0.restriction, lastDay: $0.lastDay))
            return #"<p>\#(RecordWords.overridden) \#(title). <span class="muted">\#($0.reason)</span></p>"#
        }
        let facts = HealthHTML.facts([
            (RecordWords.identifier, "\(HealthHTML.identifier(person))"), (Words.email, "\(person.email ?? "—")"),
            (RecordWords.phone, "\(person.phone ?? "—")"), (RecordWords.unit, "\(person.unit ?? "—")"),
        ])
        let actions = HTML.row([
            .button(CaseWords.add, to: path + "/case"), .button(ResultWords.enter, to: path + "/result", style: .quiet),
            .button(Places.visits.title, to: path + "/visits", style: .quiet),
            .button(Places.people.title, to: "\(Places.people.path)/\(person.id)", style: .quiet),
        ])
        let standing = record.standing
        let status = HTML.notice(
            HealthHTML.tone(standing.restriction), "<strong>\(HealthTerms.title(standing))</strong>")
        return .card(RecordWords.today, "\(status)\(override)\(facts)\(actions)")
    }

    private func overrides(_ record: HealthRecord) -> HTML {
        let (path, standing) = (Places.record(of: record.person.id), record.standing)
        let kinds = [Restriction.isolation, .quarantine].map { ($0.rawValue, HealthTerms.title($0)) }
        let dates = HTML.form(
            path + "/override", submit: Words.save,
            Field("restriction", HealthTerms.title(HealthEvent.Aspect.restriction))
                .radios(kinds, selected: standing.restriction.rawValue),
            Field("lastDay", RecordWords.lastDay)
                .day(standing.lastDay, latest: campus.today.advanced(by: Overrides.longestDays)),
            Self.reasonField)
        @Sendable func reasoned(_ title: Phrase, at action: String) -> HTML {
            HealthHTML.folded(title, action: action, .form(action, submit: title, Self.reasonField))
        }
        // A refusal must be seen even when its form no longer applies.
        let forms = HTML(late: { context in
            let (release, withdraw) = (path + "/release", path + "/withdraw")
            let offersRelease = standing != .free || context.rejected?.action == release
            let offersWithdrawal = record.override != nil || context.rejected?.action == withdraw
            return """
                \(if: offersRelease, reasoned(RecordWords.release, at: release))\
                \(if: offersWithdrawal, reasoned(RecordWords.withdraw, at: withdraw))
                """
        })
        let setting = HealthHTML.folded(RecordWords.setDates, action: path + "/override", dates)
        return .card(RecordWords.override, #"<p class="muted">\#(RecordWords.overrideLead)</p>\#(setting)\#(forms)"#)
    }
}
