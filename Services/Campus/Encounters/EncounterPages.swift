import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaLocalTime
import CercaPages
import CercaText

/// A member's own encounters, and the page that another's code leads to.
struct EncounterPages {
    static let codePath = Places.meetings.path + "/code"
    static let headings = [EncounterWords.person, EncounterWords.start, EncounterWords.minutes, EncounterWords.metres]
    private static let newPath = Places.meetings.path + "/new"

    let campus: Campus

    private var people: People { People(campus) }
    private var encounters: Encounters { Encounters(campus) }

    /// Those under `headings`, but for the person.
    static func cells(from start: Instant, to end: Instant, metres: Double?, in place: LocalTime) -> [HTML] {
        let distance = metres.map { String(($0 * 100).rounded() / 100) } ?? "—"
        let shown = Phrase(en: distance, es: distance, pt: distance.replacing(".", with: ","))
        return ["\(place.phrase(for: start))", "\(Int((end - start) / .minutes(1)))", "\(shown)"]
    }

    func add(to routes: inout SiteRoutes) {
        let base = Places.meetings.pattern
        routes.get(base, as: .members, list)
        routes.get("\(base)/code", as: .members, ownCode)
        routes.form("\(base)/new", as: .members, show: byHand) { visit in
            let form = visit.form
            let written = try WrittenMeeting(
                person: form.text("person", limit: 254), phone: form.optionalText("phone"),
                start: form.instant("start", in: campus.time), minutes: form.minutes(), metres: form.metres())
            try await encounters.record(written, by: people.consenting(visit).id)
            return Redirect(Places.meetings.path, saying: Words.saved)
        }
        routes.post("\(base)/:id/remove", as: .members) { visit in
            try await encounters.remove(visit.id, for: people.person(of: visit.account).id)
            return Redirect(Places.meetings.path, saying: Words.done)
        }
        routes.form(
            "campus/e", as: .members, show: { _ in Self.typing(after: "") },
            submit: { Redirect(try $0.form.address(of: .encounter)) })
        routes.form("campus/e/:code", as: .members, show: scanned) { visit in
            let scan = try ScannedMeeting(
                code: visit.parameter("code"), minutes: visit.form.minutes(), metres: visit.form.metres(),
                isStarting: visit.form["when"] == "starting")
            try await encounters.record(scan, by: people.consenting(visit).id)
            return Redirect(Places.meetings.path, saying: Words.saved)
        }
    }

    private static let codeBox: HTML = {
        let field = Field("code", EncounterWords.theirCode).text(attributes: StayAssets.codeAttributes)
        return
            #"<div class="code-box">\#(HTML.form("/campus/e", submit: StayWords.proceed, style: .quiet, field))</div>"#
    }()

    private static let lengthFields: HTML = """
        \(Field("minutes", EncounterWords.minutes).text("15", kind: .number, attributes: #" min="1" max="1440""#))\
        \(Field("metres", EncounterWords.metres, isOptional: true).text(attributes: #" inputmode="decimal""#))
        """

    private static func typing(after notice: HTML) -> Page {
        Page(member: EncounterWords.record, assets: [StayAssets.style], body: "\(notice)\(HTML.card(nil, codeBox))")
    }

    private func list(_ visit: Visit) async throws -> Page {
        let window = try await encounters.window(visit.listing, of: people.person(of: visit.account).id)
        let list = visit.listing.show(window, empty: EncounterWords.none) {
            .table(Self.headings + [Words.action], rows: $0.map(row), numbers: [2, 3])
        }
        let actions = HTML.row([
            .button(EncounterWords.showCode, to: Self.codePath),
            .button(EncounterWords.addByHand, to: Self.newPath, style: .quiet),
        ])
        return Page(
            member: Places.meetings.title, lead: EncounterWords.lead, assets: [StayAssets.style],
            body: "\(HTML.card(nil, "\(actions)\(Self.codeBox)"))\(list)")
    }

    private func row(_ meeting: Meeting) -> [HTML] {
        let removal = HTML.form(
            "\(Places.meetings.path)/\(meeting.id)/remove", submit: StayWords.remove, style: .danger,
            confirm: StayWords.confirmRemoval)
        let name: HTML = "\(meeting.person)"
        let cells = Self.cells(from: meeting.start, to: meeting.end, metres: meeting.metres, in: campus.time)
        return [name] + cells + [meeting.isOwn ? removal : HTML.badge(EncounterWords.scannedYou)]
    }

    private func ownCode(_ visit: Visit) async throws -> Page {
        let code = encounters.code(of: try await people.consenting(visit).id)
        let picture = try ShownCode(code, of: .encounter, rotates: true, for: visit, on: campus).picture()
        return Page(
            member: EncounterWords.myCode, lead: EncounterWords.myCodeLead, assets: StayAssets.refreshing,
            body: .card(nil, "\(StayAssets.staleNotice)\(StayAssets.fresh("code", picture))"))
    }

    private func byHand(_ visit: Visit) async throws -> Page {
        _ = try await people.consenting(visit)
        let start = campus.time.fieldValue(for: campus.now - .minutes(15))
        let form = HTML.form(
            Self.newPath, submit: EncounterWords.record,
            Field("person", EncounterWords.person, hint: EncounterWords.personHint).text(),
            Field("phone", StayWords.phone, hint: EncounterWords.phoneHint, isOptional: true).text(kind: .tel),
            Field("start", EncounterWords.start).text(start, kind: .dateAndTime), Self.lengthFields)
        return Page(member: EncounterWords.addByHand, lead: EncounterWords.byHandLead, body: .card(nil, form))
    }

    private func scanned(_ visit: Visit) async throws -> Page {
        let person = try await people.consenting(visit)
        let owner: CodeOwner
        do {
            owner = try await encounters.owner(of: visit.parameter("code"), for: person.id)
        } catch let mistake as Mistake {
            var page = Self.typing(after: .notice(.bad, "\(mistake.message)"))
            page.status = mistake.status
            return page
        }
        let choices = [("ending", EncounterWords.ending), ("starting", EncounterWords.starting)]
        let form = HTML.form(
            visit.request.path, submit: EncounterWords.record, Self.lengthFields,
            Field("when", EncounterWords.start).radios(choices, selected: "ending"))
        return Page(member: EncounterWords.meeting(with: owner.name), body: .card(nil, form))
    }
}

extension Form {
    fileprivate func minutes() throws -> Int { try wholeNumber("minutes", in: Encounters.minutes) ?? 0 }

    /// With a decimal point or comma.
    fileprivate func metres() throws -> Double? {
        guard let text = try optionalText("metres") else { return nil }
        guard let metres = Double(text.replacing(",", with: ".")) else {
            throw Mistake(EncounterWords.badDistance, field: "metres")
        }
        return metres
    }
}
