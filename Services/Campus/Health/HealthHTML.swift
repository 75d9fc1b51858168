import CercaAccounts
import CercaAssets
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaLocalTime
import CercaPages
import CercaText

/// The pieces that the health pages share.
enum HealthHTML {
    static let assets = AssetFolder(Assets.campusHealth, at: "campus/assets/health")
    static let style = [assets.url("health.css")]

    static func tone(_ restriction: Restriction) -> HTML.Tone {
        switch restriction {
        case .none: .good
        case .quarantine: .warn
        case .isolation: .bad
        }
    }

    static func badge(_ standing: Standing) -> HTML { .badge(HealthTerms.title(standing), tone(standing.restriction)) }

    static func badge(_ record: CaseRecord) -> HTML {
        let classification = record.details.classification
        let own = HTML.badge(HealthTerms.title(classification), classification == .confirmed ? .bad : .plain)
        return "\(own)\(if: record.awaitsReview, " \(HTML.badge(CaseWords.awaitsReview, .warn))")"
    }

    static func link(_ text: HTML, to path: String) -> HTML { #"<a href="\#(url: path)">\#(text)</a>"# }

    static func day(_ day: UTCDay?) -> HTML { day.map { "\(day: $0)" } ?? "—" }

    /// What tells two people of one name apart.
    static func identifier(_ person: Person) -> String {
        person.enrolment ?? person.email ?? person.casID ?? person.phone ?? "—"
    }

    static func facts(_ facts: [(Phrase, HTML)]) -> HTML {
        let items: [HTML] = facts.map { "<div><dt>\($0)</dt><dd>\($1)</dd></div>" }
        return #"<dl class="facts">\#(items)</dl>"#
    }

    /// A form that is folded away, until it is wanted or has a mistake in it.
    static func folded(_ title: Phrase, action: String, _ form: HTML) -> HTML {
        HTML(late: {
            "<details\(if: $0.rejected?.action == action, " open")><summary>\(title)</summary>\(form)</details>"
        })
    }

    /// Links to the views of one list. Each is a title and the value of `key`.
    static func filters(_ views: [(Phrase, String?)], key: String, chosen: String?, at path: String) -> HTML {
        let links: [HTML] = views.map { title, value in
            var query = Form()
            query[key] = value
            let current: HTML = value == chosen ? #" aria-current="true""# : ""
            return #"<li><a href="\#(url: query.url(at: path))"\#(current)>\#(title)</a></li>"#
        }
        return #"<nav class="row" aria-label="\#(RecordWords.show)"><ul>\#(links)</ul></nav>"#
    }

    static func history(_ events: [HealthEvent], time: LocalTime) -> HTML {
        let rows: [[HTML]] = events.map { event in
            let note: HTML? = event.note.map { #"<br><span class="muted">\#($0)</span>"# }
            let author: HTML? = event.author.map { #"<br><span class="muted">\#($0)</span>"# }
            return [
                "\(time.phrase(for: event.time))", "\(HealthTerms.title(event.aspect))", "\(event.summary)\(note)",
                "\(HealthTerms.title(event.source))\(author)",
            ]
        }
        let headings = [RecordWords.when, RecordWords.about, RecordWords.what, RecordWords.whoSaid]
        let list: HTML = rows.isEmpty ? .empty(RecordWords.noHistory) : .table(headings, rows: rows)
        return "<h2>\(RecordWords.history)</h2>\(list)"
    }

    static func checks(_ checks: [SymptomCheck]) -> HTML {
        guard !checks.isEmpty else { return "" }
        let rows: [[HTML]] = checks.map { check in
            let names = Phrase { language in check.symptoms.map { $0[language] }.joined(separator: ", ") }
            return [day(check.day), "\(check.symptoms.isEmpty ? RecordWords.noSymptoms : names)"]
        }
        return "<h2>\(RecordWords.checks)</h2>\(HTML.table([RecordWords.when, RecordWords.symptoms], rows: rows))"
    }

    /// The directory, with something to press for each person.
    static func chooser(_ people: [Person], listing: Listing, action: (Person) -> HTML) -> HTML {
        listing.show(people, empty: RecordWords.nobody) { people in
            let rows: [[HTML]] = people.map { ["\($0.name)", "\(identifier($0))", action($0)] }
            return .table([Words.name, RecordWords.identifier, Words.action], rows: rows)
        }
    }
}

extension Field {
    /// A date no later than `latest`.
    func day(_ value: UTCDay?, latest: UTCDay) -> HTML {
        text(value?.description ?? "", kind: .date, attributes: #" max="\#(latest.description)""#)
    }
}

extension Form {
    func dayIfGiven(_ name: String) throws(Mistake) -> UTCDay? {
        try optionalText(name) == nil ? nil : day(name)
    }
}
