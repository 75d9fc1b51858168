import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// The list of cases, and the way to a new one.
struct CaseListPages {
    let records: HealthRecords

    private var campus: Campus { records.campus }

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.cases.pattern, as: .officers, list)
        routes.get(Places.cases.pattern + "/new", as: .officers, choosePerson)
        routes.form("campus/office/people/:id/case", as: .officers, show: newCase) { visit in
            let details = try CaseForm.read(visit.form)
            let added = try await campus.database.write {
                try Cases(campus).add(details, for: visit.id, by: visit.actor, in: $0)
            }
            return Redirect(CasePages.path(of: added.id), saying: Words.saved)
        }
    }

    static func table(_ cases: [CaseRecord], namesPeople: Bool) -> HTML {
        let rows: [[HTML]] = cases.map { record in
            let title: HTML = namesPeople ? "\(record.person.name)" : "\(CaseWords.one) \(record.id)"
            let second = namesPeople ? HealthHTML.identifier(record.person) : record.profileName
            return [
                HealthHTML.link(title, to: CasePages.path(of: record.id)), "\(second)", HealthHTML.badge(record),
                HealthHTML.day(record.dayZero), HealthHTML.day(record.isolationLastDay),
                "\(HealthTerms.title(record.reportedBy))",
            ]
        }
        let first = namesPeople ? [Words.name, RecordWords.identifier] : [CaseWords.one, CaseWords.profile]
        let rest = [
            HealthTerms.title(HealthEvent.Aspect.classification), CaseWords.dayZero, CaseWords.calculatedEnd,
            RecordWords.whoSaid,
        ]
        return .table(first + rest, rows: rows)
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (listing, only) = (visit.listing, visit.query["only"])
        let cases = try await records.cases(listing, only: only, by: visit.actor)
        let views: [(Phrase, String?)] =
            [(CaseWords.all, nil), (CaseWords.awaitsReview, "review")]
            + Classification.allCases.map { (HealthTerms.title($0), $0.rawValue) }
        let actions = HTML.row([
            .button(CaseWords.add, to: Places.cases.path + "/new"),
            .button(CaseWords.export, to: "/" + CaseAPI.exportPattern, style: .quiet),
        ])
        let filters = HealthHTML.filters(views, key: "only", chosen: only, at: Places.cases.path)
        let table = listing.show(cases, empty: CaseWords.none) { Self.table($0, namesPeople: true) }
        return Page(staff: Places.cases.title, for: visit, body: "\(actions)\(filters)\(table)")
    }

    private func choosePerson(_ visit: Visit) async throws -> Page {
        let chooser = HealthHTML.chooser(try await records.people(visit.listing), listing: visit.listing) {
            .button(RecordWords.choose, to: Places.record(of: $0.id) + "/case", style: .quiet)
        }
        let other = HTML.row([.button(CaseWords.newPerson, to: Places.people.path + "/new", style: .quiet)])
        return Page(staff: CaseWords.add, lead: CaseWords.whose, for: visit, body: "\(other)\(chooser)")
    }

    private func newCase(_ visit: Visit) async throws -> Page {
        let (person, profiles) = try await campus.database.read {
            (try $0.person(visit.id), try Profiles(campus).all(in: $0))
        }
        let fields = CaseForm.fields(nil, profiles: profiles, today: campus.today)
        let form = HTML.form(visit.request.path, submit: Words.save, fields)
        return Page(staff: CaseWords.add, lead: Phrase(verbatim: person.name), for: visit, body: .card(nil, form))
    }
}
