import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaText

/// Posters to print, and the code for a lecture room's screen.
struct RoomCodePages {
    static let postersPath = Places.rooms.path + "/building/posters"

    let campus: Campus

    private var rooms: Rooms { Rooms(campus) }

    func add(to routes: inout SiteRoutes) {
        let base = Places.rooms.pattern
        routes.get(String(Self.postersPath.dropFirst()), as: .roomKeepers, buildingPosters)
        routes.form("\(base)/:id/poster", as: .roomKeepers, show: poster) { visit in
            try await rooms.replacePoster(of: visit.id, by: visit.actor)
            return Redirect(visit.request.path, saying: RoomWords.replaced)
        }
        routes.get("\(base)/:id/screen", as: .roomKeepers, screen)
    }

    private func poster(_ visit: Visit) async throws -> Page {
        let room = try await rooms.room(visit.id)
        guard !room.needsScreenCode else {
            return Page(staff: RoomWords.poster, for: visit, body: .empty(RoomWords.noPosters))
        }
        let code = ShownCode(try await rooms.posterCode(of: room.id), of: .room, rotates: false, for: visit, on: campus)
        let replace = HTML.form(
            RoomPages.path(of: room) + "/poster", submit: RoomWords.replace, style: .danger,
            confirm: RoomWords.confirmReplacing)
        let actions = HTML.row([
            .printButton, replace, .button(Words.back, to: RoomPages.path(of: room), style: .quiet),
        ])
        return Page(
            staff: RoomWords.poster, for: visit, assets: [StayAssets.style],
            body: "\(actions)\(Self.sheet(for: room, try code.picture()))")
    }

    private func buildingPosters(_ visit: Visit) async throws -> Page {
        let building = visit.query["building"] ?? ""
        let listing = Listing(path: visit.request.path, query: visit.query, size: 200)
        let found = try await rooms.posterCodes(in: building).filter { listing.matches(room: $0.room) }
        let codes = listing.window(of: found).map {
            (room: $0.room, code: ShownCode($0.code, of: .room, rotates: false, for: visit, on: campus))
        }
        let sheets = await onOwnThread { Result { try codes.map { Self.sheet(for: $0.room, try $0.code.picture()) } } }
        let list = listing.show(try sheets.get().get(), empty: RoomWords.noPosters) { "\($0)" }
        let actions = HTML.row([.printButton, .button(Words.back, to: Places.rooms.path, style: .quiet)])
        return Page(
            staff: RoomWords.posters, lead: Phrase(verbatim: building), for: visit, assets: [StayAssets.style],
            body: "\(actions)\(list)")
    }

    private func screen(_ visit: Visit) async throws -> Page {
        let room = try await rooms.room(visit.id)
        let code = ShownCode(try await rooms.screenCode(of: room.id), of: .room, rotates: true, for: visit, on: campus)
        let picture: HTML = "\(StayAssets.staleNotice)\(StayAssets.fresh("code", try code.picture()))"
        let actions = HTML.row([
            #"<button type="button" id="full-screen" class="needs-script">\#(RoomWords.fullScreen)</button>"#,
            .button(Words.back, to: RoomPages.path(of: room), style: .quiet),
        ])
        var page = Page(
            staff: RoomWords.screen, for: visit, assets: StayAssets.refreshing,
            body: "\(actions)\(Self.sheet(for: room, picture))")
        page.head = #"\#(page.head)<noscript><meta http-equiv="refresh" content="30"></noscript>"#
        return page
    }

    private static func sheet(for room: Room, _ picture: HTML) -> HTML {
        let capacity = room.capacity.map { " · \(RoomWords.capacity): \(number: $0)" as HTML }
        return """
            <section class="card poster"><p class="invitation">\(RoomWords.checkInHere)</p><h2>\(room.name)</h2>\
            <p class="muted">\(StayMarkup.place(of: room))\(capacity)</p><p>\(RoomWords.pointCamera)</p>\(picture)</section>
            """
    }
}
