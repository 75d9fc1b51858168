import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

struct ProfilePages {
    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let (pattern, profiles) = (Places.profiles.pattern, Profiles(campus))
        let saved = Redirect(Places.profiles.path, saying: Words.saved)
        routes.get(pattern, as: .officers, list)
        routes.form(pattern + "/new", as: .officers, show: newProfile) { visit in
            let rules = try ProfileForm.read(visit.form)
            try await campus.database.write { try profiles.add(rules, by: visit.actor, in: $0) }
            return saved
        }
        routes.form(pattern + "/:profile", as: .officers, show: edit) { visit in
            let rules = try ProfileForm.read(visit.form)
            try await campus.database.write {
                try profiles.change(visit.parameter("profile"), to: rules, by: visit.actor, in: $0)
            }
            return saved
        }
        routes.post(pattern + "/:profile/use", as: .officers) { visit in
            try await campus.database.write { try profiles.use(visit.parameter("profile"), by: visit.actor, in: $0) }
            return saved
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (all, listing) = (try await campus.database.read { try Profiles(campus).all(in: $0) }, visit.listing)
        let found = listing.window(of: all.filter { listing.matches($0.rules.name, $0.rules.disease) })
        let cards = listing.show(found, empty: ProfileWords.add) { "\($0.map(Self.card))" }
        let add = HTML.row([.button(ProfileWords.add, to: Places.profiles.path + "/new")])
        return Page(
            staff: Places.profiles.title, lead: ProfileWords.lead, for: visit, assets: HealthHTML.style,
            body: "\(add)\(cards)")
    }

    private static func card(_ profile: DiseaseProfile) -> HTML {
        let (rules, words, path) = (profile.rules, ProfileWords.self, "\(Places.profiles.path)/\(profile.id)")
        let numbers: [(Phrase, HTML)] = ProfileForm.numbers.map { ($0.label, "\(rules[keyPath: $0.value])") }
        let facts: [(Phrase, HTML)] = [
            (words.metres, "\(ProfileForm.spelled(rules.contact.metres))"),
            (words.counting, "\(words.title(rules.contact.counting))"),
        ]
        let switches: [HTML] = ProfileForm.switches.filter { rules[keyPath: $0.value] }.map { .badge($0.label) }
        let actions = HTML.row([
            profile.isInUse ? "" : .form(path + "/use", submit: words.use, style: .quiet),
            profile.isShipped ? "" : .button(words.edit, to: path, style: .quiet),
            .button(words.copy, to: Form(["copy": profile.id]).url(at: Places.profiles.path + "/new"), style: .quiet),
        ])
        let date: HTML? = rules.sourceDate.map { " (\(day: $0))" }
        let body: HTML = """
            <p>\(if: profile.isInUse, "\(HTML.badge(words.inUse, .good)) ")<code>\(profile.id)</code></p>\
            \(HealthHTML.facts(facts + numbers))\(HTML.row(switches))\
            <p class="muted prose"><strong>\(words.source)\(date):</strong> \(rules.source)</p>\(actions)
            """
        return .card(Phrase(verbatim: rules.name), body)
    }

    private func newProfile(_ visit: Visit) async throws -> Page {
        var model: DiseaseRules?
        if let id = visit.query["copy"] {
            model = try await campus.database.read { try Profiles(campus).profile(id, in: $0).rules }
            model?.name = ""
        }
        let form = HTML.form(visit.request.path, submit: Words.save, ProfileForm.fields(model))
        return Page(staff: ProfileWords.add, for: visit, body: form)
    }

    private func edit(_ visit: Visit) async throws -> Page {
        let profile = try await campus.database.read {
            try Profiles(campus).profile(visit.parameter("profile"), in: $0)
        }
        let form = HTML.form(visit.request.path, submit: Words.save, ProfileForm.fields(profile.rules))
        return Page(staff: Phrase(verbatim: profile.rules.name), lead: ProfileWords.editEffect, for: visit, body: form)
    }
}
