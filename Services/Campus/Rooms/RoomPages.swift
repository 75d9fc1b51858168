import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// The rooms and how full they are, for their managers.
struct RoomPages {
    let campus: Campus

    private var rooms: Rooms { Rooms(campus) }

    static func path(of room: Room) -> String { "\(Places.rooms.path)/\(room.id)" }

    /// Each links to its id under `path`.
    static func choice(of rooms: [Room], under path: String) -> HTML {
        let rows: [[HTML]] = rooms.map {
            [#"<a href="\#(url: path)/\#($0.id)">\#($0.name)</a>"#, "\(StayMarkup.place(of: $0))"]
        }
        return .table([RoomWords.room, RoomWords.building], rows: rows)
    }

    func add(to routes: inout SiteRoutes) {
        let base = Places.rooms.pattern
        routes.get(base, as: .roomKeepers, overview)
        routes.form("\(base)/new", as: .roomKeepers, show: blank) { visit in
            let room = try await rooms.save(RoomForm.details(in: visit.form), by: visit.actor)
            return Redirect(Self.path(of: room), saying: Words.saved)
        }
        routes.form("\(base)/:id", as: .roomKeepers, show: page) { visit in
            let room = try await rooms.save(RoomForm.details(in: visit.form), as: visit.id, by: visit.actor)
            return Redirect(Self.path(of: room), saying: Words.saved)
        }
        routes.post("\(base)/:id/remove", as: .roomKeepers, showing: page) { visit in
            try await rooms.remove(visit.id, by: visit.actor)
            return Redirect(Places.rooms.path, saying: Words.done)
        }
    }

    private func overview(_ visit: Visit) async throws -> Page {
        let (listing, chosen) = (visit.listing, visit.query["building"])
        let buildings = try await rooms.occupancy().filter { chosen == nil || $0.name == chosen }
        let all = buildings.flatMap(\.rooms)
        let found = listing.search.isEmpty ? all : all.filter { listing.matches(room: $0.room) }
        let list = listing.show(listing.window(of: found), empty: RoomWords.none, as: table)
        var actions = [HTML.button(RoomWords.add, to: Places.rooms.path + "/new")]
        if chosen != nil { actions.append(.button(RoomWords.allRooms, to: Places.rooms.path, style: .quiet)) }
        let cards: HTML = """
            <h2>\(RoomWords.buildings)</h2><div class="grid buildings">\(buildings.enumerated().map(card))</div>
            """
        let body: HTML = """
            \(HTML.row(actions + [StayAssets.pauseButton]))\(StayAssets.staleNotice)\
            \(StayAssets.fresh("flagged", flagged(among: all)))\(list)\(if: !buildings.isEmpty, cards)
            """
        return Page(
            staff: Places.rooms.title, lead: RoomWords.lead, for: visit, assets: StayAssets.refreshing, body: body)
    }

    private func flagged(among all: [RoomOccupancy]) -> HTML {
        let items: [HTML] = all.filter { $0.flag != nil }.sorted { $0.people > $1.people }.prefix(20).map {
            "<li><p>\(StayMarkup.link($0.room, to: Self.path(of: $0.room))) \(Self.state(of: $0))</p></li>"
        }
        return items.isEmpty ? "" : .notice(.warn, "<p><strong>\(RoomWords.attention)</strong></p><ul>\(items)</ul>")
    }

    private func table(_ shown: [RoomOccupancy]) -> HTML {
        let rows: [[HTML]] = shown.map { each in
            [
                StayMarkup.link(each.room, to: Self.path(of: each.room)),
                StayAssets.fresh("people-\(each.room.id)", Self.gauge(each.people, of: each.room.capacity)),
                StayAssets.fresh("state-\(each.room.id)", Self.state(of: each)),
            ]
        }
        return .table([RoomWords.room, RoomWords.present, RoomWords.state], rows: rows)
    }

    private func card(number: Int, building: BuildingOccupancy) -> HTML {
        let query = Form(["building": building.name])
        let name = building.name.isEmpty ? "—" : building.name
        return """
            <section class="card"><h3><a href="\(url: query.url(at: Places.rooms.path))">\(name)</a></h3>\
            \(StayAssets.fresh("building-\(number)", "<p>\(Self.gauge(building.people, of: building.capacity))</p>"))\
            \(HTML.button(RoomWords.posters, to: query.url(at: RoomCodePages.postersPath), style: .quiet))</section>
            """
    }

    private func blank(_ visit: Visit) -> Page {
        Page(staff: RoomWords.add, for: visit, body: .card(nil, RoomForm.form(Places.rooms.path + "/new", for: nil)))
    }

    private func page(_ visit: Visit) async throws -> Page {
        let occupancy = try await rooms.occupancy(of: visit.id)
        let (room, path) = (occupancy.room, Self.path(of: occupancy.room))
        let isSuspect = occupancy.flag == .closed || occupancy.flag == .impossible
        let now: HTML = """
            <p>\(Self.gauge(occupancy.people, of: room.capacity)) \(Self.state(of: occupancy))</p>\
            \(if: isSuspect, .notice(.warn, "\(RoomWords.flagAdvice)"))
            """
        var codes = [HTML.button(RoomWords.screen, to: path + "/screen", style: .quiet)]
        if !room.needsScreenCode { codes.insert(.button(RoomWords.poster, to: path + "/poster"), at: 0) }
        let removal = HTML.form(
            path + "/remove", submit: RoomWords.remove, style: .danger, confirm: RoomWords.confirmRemoval)
        let body: HTML = """
            \(HTML.row(codes))\(HTML.card(RoomWords.present, "\(StayAssets.staleNotice)\(StayAssets.fresh("now", now))"))\
            \(HTML.card(RoomWords.details, RoomForm.form(path, for: room)))\(removal)
            """
        return Page(
            staff: Phrase(verbatim: room.name), lead: StayMarkup.place(of: room), for: visit,
            assets: StayAssets.refreshing, body: body)
    }

    private static func gauge(_ people: Int, of capacity: Int?) -> HTML {
        guard let capacity else { return #"<span class="occupancy">\#(number: people)</span>"# }
        return """
            <span class="occupancy"><meter aria-hidden="true" max="\(capacity)" high="\(capacity * 9 / 10)" optimum="0" \
            value="\(people)"></meter>\(number: people) / \(number: capacity)</span>
            """
    }

    private static func state(of room: RoomOccupancy) -> HTML {
        room.flag.map(StayMarkup.badge) ?? (room.isOpen ? .badge(RoomWords.open, .good) : .badge(RoomWords.closed))
    }
}
