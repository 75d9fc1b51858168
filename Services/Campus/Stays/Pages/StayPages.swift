import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaLocalTime
import CercaPages
import CercaText

/// A member's own visits.
struct StayPages {
    static let newPath = Places.visits.path + "/new"

    let stays: Stays

    private var campus: Campus { stays.campus }
    private var people: People { People(campus) }
    private var markup: StayMarkup { StayMarkup(time: campus.time) }

    static func path(of stay: Stay) -> String { "\(Places.visits.path)/\(stay.id)" }

    func add(to routes: inout SiteRoutes) {
        let base = Places.visits.pattern
        routes.get(base, as: .members, list)
        routes.get("\(base)/new", as: .members, roomChoice)
        routes.form("\(base)/new/:id", as: .members, show: forgotten) { visit in
            let forgotten = try ForgottenVisit(
                room: visit.id, start: visit.form.instant("start", in: campus.time),
                end: visit.form.instant("end", in: campus.time))
            let stay = try await stays.add(forgotten, for: people.consenting(visit).id)
            return Redirect(Self.path(of: stay), saying: Words.saved)
        }
        routes.form("\(base)/:id", as: .members, show: page, submit: correct)
        routes.post("\(base)/:id/remove", as: .members) { visit in
            try await stays.remove(visit.id, for: people.person(of: visit.account).id)
            return Redirect(Places.visits.path, saying: Words.done)
        }
        routes.post("\(base)/:id/guests", as: .members, showing: page) { visit in
            let guest = try GuestDetails(name: visit.form.text("name"), phone: visit.form.text("phone"))
            let stay = try await stays.addGuest(guest, to: visit.id, for: people.consenting(visit).id)
            return Redirect(Self.path(of: stay), saying: Words.saved)
        }
        routes.post("\(base)/:id/guests/:guest/remove", as: .members) { visit in
            guard let guest = Int(visit.parameter("guest")) else { throw Mistake.notFound }
            try await stays.removeGuest(guest, from: visit.id, for: people.person(of: visit.account).id)
            return Redirect("\(Places.visits.path)/\(try visit.id)", saying: Words.done)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let person = try await people.person(of: visit.account).id
        let window = try await campus.database.read { try stays.window(visit.listing, of: person, in: $0) }
        let list = visit.listing.show(window, empty: StayWords.none) { markup.table($0, linkingTo: Self.path) }
        let actions = HTML.row([
            .button(StayWords.checkIn, to: "/campus/r"),
            .button(StayWords.addForgotten, to: Self.newPath, style: .quiet),
        ])
        return Page(
            member: Places.visits.title, lead: StayWords.lead, assets: StayAssets.queueing,
            body: #"\#(StayAssets.queue(of: person))\#(actions)<div id="own-stays">\#(list)</div>"#)
    }

    private func roomChoice(_ visit: Visit) async throws -> Page {
        _ = try await people.consenting(visit)
        let list = visit.listing.show(try await Rooms(campus).window(visit.listing), empty: StayWords.noRooms) {
            RoomPages.choice(of: $0, under: Self.newPath)
        }
        return Page(member: StayWords.addForgotten, lead: StayWords.chooseRoom, body: list)
    }

    private func forgotten(_ visit: Visit) async throws -> Page {
        _ = try await people.consenting(visit)
        let (room, now) = (try await Rooms(campus).room(visit.id), campus.now)
        let form = HTML.form(
            "\(Self.newPath)/\(room.id)", submit: Words.save,
            Field("start", StayWords.arrived).text(campus.time.fieldValue(for: now - .hours(1)), kind: .dateAndTime),
            Field("end", StayWords.left).text(campus.time.fieldValue(for: now), kind: .dateAndTime))
        return Page(member: StayWords.addForgotten, body: .card(Phrase(verbatim: room.name), form))
    }

    private func page(_ visit: Visit) async throws -> Page {
        let person = try await people.person(of: visit.account).id
        let (stay, standing) = try await stays.stay(visit.id, of: person)
        let summary: HTML
        if stay.isOver {
            summary =
                "<p>\(StayWords.arrived): \(markup.start(of: stay))<br>\(StayWords.left): \(markup.end(of: stay))</p>"
        } else {
            summary = """
                \(StayMarkup.warnings(flag: stay.flag, standing: standing))\
                <p>\(HTML.badge(StayWords.checkedIn, .good))</p><p>\(markup.progress(of: stay))</p>\
                \(StayAssets.checkOutButton())
                """
        }
        let body: HTML = """
            \(StayAssets.queue(of: person))\(HTML.card(nil, summary))\(HTML.card(StayWords.guests, guests(of: stay)))\
            \(stay.source == .imported ? "<p>\(StayRefusals.importedIsFixed)</p>" : corrections(of: stay))
            """
        return Page(
            member: Phrase(verbatim: stay.room.name), lead: StayMarkup.place(of: stay.room),
            assets: StayAssets.queueing, body: body)
    }

    private func guests(of stay: Stay) -> HTML {
        let path = Self.path(of: stay) + "/guests"
        let rows: [[HTML]] = stay.guests.map {
            ["\($0.name)", "\($0.phone)", .form("\(path)/\($0.id)/remove", submit: StayWords.remove, style: .danger)]
        }
        let form = HTML.form(
            path, submit: StayWords.addGuest, style: .quiet, Field("name", Words.name).text(),
            Field("phone", StayWords.phone).text(kind: .tel))
        let table = HTML.table([Words.name, StayWords.phone, Words.action], rows: rows)
        return "<p>\(StayWords.guestsLead)</p>\(if: !rows.isEmpty, table)\(form)"
    }

    private func corrections(of stay: Stay) -> HTML {
        let end = Field("end", StayWords.left, hint: stay.isOver ? nil : StayWords.stillHere, isOptional: !stay.isOver)
        let form = HTML.form(
            Self.path(of: stay), submit: Words.save, style: .quiet,
            Field("start", StayWords.arrived).text(campus.time.fieldValue(for: stay.start), kind: .dateAndTime),
            end.text(stay.isOver ? campus.time.fieldValue(for: stay.end) : "", kind: .dateAndTime))
        let removal = HTML.form(
            Self.path(of: stay) + "/remove", submit: StayWords.removeVisit, style: .danger,
            confirm: StayWords.confirmRemoval)
        return "\(HTML.card(StayWords.correct, form))\(removal)"
    }

    private func correct(_ visit: Visit) async throws -> Redirect {
        let person = try await people.consenting(visit).id
        let stay = try await stays.stay(visit.id, of: person).stay
        // The form shows whole minutes, so a time that was left alone must keep its seconds.
        func changed(_ name: String, from old: Instant) throws -> Instant? {
            guard let text = try visit.form.optionalText(name), text != campus.time.fieldValue(for: old) else {
                return nil
            }
            return try visit.form.instant(name, in: campus.time)
        }
        let correction = try StayCorrection(
            start: changed("start", from: stay.start), end: changed("end", from: stay.end))
        try await stays.correct(stay.id, correction, for: person)
        return Redirect(Self.path(of: stay), saying: Words.saved)
    }
}
