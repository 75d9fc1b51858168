import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// Who was in a room, and where one person was, for the health office.
struct AttendancePages {
    let campus: Campus

    private var book: AttendanceBook { AttendanceBook(campus: campus) }
    private var markup: StayMarkup { StayMarkup(time: campus.time) }

    private static func link(_ name: String, toVisitsOf person: Person.ID) -> HTML {
        #"<a href="\#(url: Places.record(of: person))/visits">\#(name)</a>"#
    }

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.attendance.pattern, as: .officers) { visit in
            let list = visit.listing.show(try await Rooms(campus).window(visit.listing), empty: RoomWords.none) {
                RoomPages.choice(of: $0, under: Places.attendance.path)
            }
            return Page(staff: Places.attendance.title, lead: AttendanceWords.lead, for: visit, body: list)
        }
        routes.get("\(Places.attendance.pattern)/:id", as: .officers, attendance)
        routes.get("campus/office/people/:id/visits", as: .officers, visits)
    }

    private func attendance(_ visit: Visit) async throws -> Page {
        let days = try book.days(in: visit.query)
        let (room, entries) = try await book.window(visit.listing, of: visit.id, on: days, by: visit.actor)
        let (from, to) = (days.lowerBound.description, days.upperBound.description)
        let export = Form(["from": from, "to": to]).url(at: "\(AttendanceRoutes.path)/\(room.id)/csv")
        let list = visit.listing.show(entries, empty: AttendanceWords.nobody) { entries in
            .table([Words.name, StayWords.phone, StayWords.arrived, StayWords.left], rows: entries.map(row))
        }
        let body: HTML = """
            <form class="day-range" action="\(url: visit.request.path)">\
            \(Field("from", AttendanceWords.from).text(from, kind: .date))\
            \(Field("to", AttendanceWords.to).text(to, kind: .date))<button>\(AttendanceWords.show)</button>\
            \(HTML.button(AttendanceWords.download, to: export, style: .quiet))</form>\(list)
            """
        return Page(
            staff: Phrase(verbatim: room.name), lead: StayMarkup.place(of: room), for: visit,
            assets: [StayAssets.style],
            body: body)
    }

    private func row(_ entry: Attendance.Entry) -> [HTML] {
        let person = entry.person
        let note: HTML =
            person.isGuest ? .badge(AttendanceWords.guest) : #"<span class="muted">\#(person.enrolment ?? "")</span>"#
        return [
            "\(Self.link(person.name, toVisitsOf: person.id)) \(note)", "\(person.phone ?? "—")",
            markup.start(of: entry.stay), markup.end(of: entry.stay),
        ]
    }

    private func visits(_ visit: Visit) async throws -> Page {
        let found = try await book.window(visit.listing, ofPerson: visit.id, by: visit.actor)
        let (path, showsEncounters) = (visit.request.path, visit.query["show"] == "encounters")
        let list = showsEncounters ? encounters(in: found, visit.listing) : stays(in: found, visit.listing)
        let actions = HTML.row([
            .button(Places.visits.title, to: path, style: showsEncounters ? .quiet : .primary),
            .button(Places.meetings.title, to: path + "?show=encounters", style: showsEncounters ? .primary : .quiet),
            .button(AttendanceWords.record, to: Places.record(of: found.person.id), style: .quiet),
        ])
        let heading = showsEncounters ? Places.meetings.title : Places.visits.title
        return Page(
            staff: Phrase(verbatim: found.person.name), for: visit, body: "\(actions)<h2>\(heading)</h2>\(list)")
    }

    private func stays(in found: Whereabouts, _ listing: Listing) -> HTML {
        listing.show(found.stays, empty: AttendanceWords.noStays) { stays in
            markup.table(stays) { stay in
                let (from, to) = (campus.time.day(of: stay.start), campus.time.day(of: stay.end))
                return "\(Places.attendance.path)/\(stay.room.id)?from=\(from)&to=\(to)"
            }
        }
    }

    private func encounters(in found: Whereabouts, _ listing: Listing) -> HTML {
        listing.show(found.encounters, empty: AttendanceWords.noEncounters) { encounters in
            let rows = encounters.map { row($0, of: found.person) }
            return .table(EncounterPages.headings + [AttendanceWords.source], rows: rows, numbers: [2, 3])
        }
    }

    private func row(_ encounter: Whereabouts.Encounter, of person: Person) -> [HTML] {
        let unmatched: HTML = "\(encounter.name) \(HTML.badge(AttendanceWords.unknown, .warn))"
        let name = encounter.person.map { Self.link(encounter.name, toVisitsOf: $0) } ?? unmatched
        let reporter = encounter.reporter == person.id ? person.name : encounter.name
        let manner = encounter.source == "scan" ? AttendanceWords.scanned : AttendanceWords.written
        let source: HTML = encounter.reporter == nil ? "\(AttendanceWords.imported)" : "\(reporter), \(manner)"
        let cells = EncounterPages.cells(
            from: encounter.start, to: encounter.end, metres: encounter.metres, in: campus.time)
        return [name] + cells + [source]
    }
}
