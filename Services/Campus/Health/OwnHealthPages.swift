import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// A member's status, symptom check, self-report and history.
struct OwnHealthPages {
    private static let checkPath = Places.health.path + "/check"
    private static let resultPath = Places.health.path + "/result"

    let own: OwnHealth

    private var campus: Campus { own.campus }

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.health.pattern, as: .members, overview)
        routes.form(Places.health.pattern + "/check", as: .members, show: checkForm) { visit in
            let person = try await People(campus).consenting(visit).id
            let symptoms = visit.form.all("symptoms")
            let report = SymptomReport(symptoms: symptoms, onset: try visit.form.dayIfGiven("onset"))
            try await campus.database.write { try SelfReports(campus).check(report, of: person, in: $0) }
            return Redirect(Places.health.path, saying: Words.saved)
        }
        routes.form(Places.health.pattern + "/result", as: .members, show: resultForm) { visit in
            let person = try await People(campus).consenting(visit).id
            let sample = try SampleForm.read(visit.form)
            try await campus.database.write { try SelfReports(campus).report(sample, of: person, in: $0) }
            return Redirect(Places.health.path, saying: Words.saved)
        }
    }

    static func card(_ status: HealthStatus, isOnHomePage: Bool) -> HTML {
        let (standing, words) = (status.standing, OwnHealthWords.self)
        let headline = standing == .free ? words.mayCome : words.stayHome
        let until: HTML? = standing.lastDay.map {
            "<br>\(HealthTerms.title(standing.restriction)). \(words.lastDay) <strong>\(day: $0)</strong>."
        }
        let call: HTML? = status.phone.map { number in
            let link = "tel:" + number.filter { $0.isNumber || $0 == "+" }
            return #"<p>\#(words.call) <a href="\#(url: link)">\#(number)</a></p>"#
        }
        let actions: [HTML] = [
            .button(
                status.hasCheckedToday ? words.checkAgain : words.check, to: checkPath,
                style: status.hasCheckedToday ? .quiet : .primary),
            .button(words.report, to: resultPath, style: .quiet),
            isOnHomePage ? .button(words.myPass, to: Places.pass.path, style: .quiet) : "",
        ]
        let body: HTML = """
            \(HTML.notice(HealthHTML.tone(standing.restriction), "<strong>\(headline)</strong>\(until)"))\
            <p>\(status.advice)</p>\(if: status.awaitsReview, "<p>\(words.inReview)</p>")\
            \(call ?? "<p>\(words.askOffice)</p>")\(HTML.row(actions))
            """
        return .card(words.status, body)
    }

    private func overview(_ visit: Visit) async throws -> Page {
        let person = try await People(campus).person(of: visit.account)
        let record = try await campus.database.read { try own.record(of: person, in: $0) }
        let body: HTML = """
            \(Self.card(try await own.status(of: person.id), isOnHomePage: false))\
            \(HealthHTML.history(record.history, time: campus.time))\(HealthHTML.checks(record.checks))
            """
        return Page(member: Places.health.title, body: body)
    }

    private func checkForm(_ visit: Visit) async throws -> Page {
        let person = try await People(campus).consenting(visit).id
        let choices = try await own.status(of: person).symptoms.map { ($0[.english], $0) }
        let earlier = try await campus.database.read { try $0.symptomChecks(of: person).first }
        let ticked = earlier?.day == campus.today ? earlier?.symptoms ?? [] : []
        let form = HTML.form(
            Self.checkPath, submit: OwnHealthWords.send,
            Field("symptoms", OwnHealthWords.whichSymptoms, hint: OwnHealthWords.noneIfWell)
                .checkboxes(choices, checked: Set(ticked.map { $0[.english] })),
            Field("onset", CaseWords.onset, hint: OwnHealthWords.onsetHint, isOptional: true).day(
                nil, latest: campus.today))
        return Page(member: OwnHealthWords.check, lead: OwnHealthWords.whoSees, body: .card(nil, form))
    }

    private func resultForm(_ visit: Visit) async throws -> Page {
        _ = try await People(campus).consenting(visit)
        let fields = SampleForm.fields(nil, today: campus.today, asksID: false)
        let form = HTML.form(Self.resultPath, submit: OwnHealthWords.send, fields)
        return Page(member: OwnHealthWords.report, lead: OwnHealthWords.whoSees, body: .card(nil, form))
    }
}
