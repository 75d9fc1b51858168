import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// Past check-ins, as a live list with its map, and the latest few on the home page.
struct CheckInList {
    let tracking: Tracking

    func show(_ visit: Visit) async throws -> Page {
        let (membership, scope) = try await (tracking.membership(of: visit), tracking.scope(of: visit))
        let live = try await LivePage(tracking, for: scope)
        let found = try await CheckIns(tracking).find(visit.listing, in: scope, language: visit.language)
        let list = visit.listing.show(found, empty: scope.member == nil ? Say.noneInNetwork : Say.none) { page in
            let rows = page.enumerated().map { Self.row($1, number: $0 + 1, isLinked: scope.member == nil) }
            return #"<ol class="entries">\#(rows)</ol>"#
        }
        var buttons = [HTML.button(CheckInSteps.title, to: CheckInSteps.path)]
        if scope.viewer.isAdministrator, scope.member != nil {
            buttons.append(.button(Say.everyone, to: Places.checkIns.path, style: .quiet))
        }
        let body: HTML = """
            \(live.header)\(HTML.row(buttons))<div class="beside">\(tracking.assets.map(id: "map", label: Say.map))\
            \(LivePage.region("check-ins", list))</div>\(tracking.addresses.credit)
            """
        let page = Page(Places.checkIns.title, for: membership, assets: LivePage.assets("marks.js"), body: body)
        return tracking.assets.withMap(page)
    }

    func card(for member: Member) async throws -> HTML {
        let listing = Listing(path: Places.home.path, query: Form(), size: 3)
        let found = try await CheckIns(tracking).find(listing, in: Scope(member), language: member.language)
        let rows = found.prefix(listing.size).map { Self.row($0, number: nil, isLinked: member.isAdministrator) }
        let latest: HTML =
            rows.isEmpty ? "<p>\(Say.about)</p>" : #"<ol class="entries">\#(rows)</ol>\#(tracking.addresses.credit)"#
        let buttons = HTML.row([
            .button(CheckInSteps.title, to: CheckInSteps.path),
            .button(Say.all, to: Places.checkIns.path, style: .quiet),
        ])
        return .card(Places.checkIns.title, "\(LivePage.region("check-ins", latest))\(buttons)")
    }

    /// `number` is that of its pin.
    private static func row(_ checkIn: CheckIn, number: Int?, isLinked: Bool) -> HTML {
        let link = "\(Places.checkIns.path)?member=\(checkIn.member)"
        let name: HTML = isLinked ? #"<a href="\#(url: link)">\#(checkIn.name)</a>"# : "\(checkIn.name)"
        let place: HTML = checkIn.spot.map { "\($0.address)" } ?? "\(Say.noPosition)"
        var facts: HTML = "<strong>\(name)</strong> <span>\(place)</span> <small>\(time: checkIn.time)</small>"
        if let spot = checkIn.spot, let number {
            facts = .mark(facts, latitude: spot.latitude, longitude: spot.longitude, label: String(number))
        }
        let badge: HTML? = number.map { #"<span class="badge">\#($0)</span>"# }
        return "<li>\(badge)<div>\(facts)\(checkIn.note.map { "<q>\($0)</q>" as HTML })</div></li>"
    }
}

private enum Say {
    static let map = Phrase(en: "Map of the check-ins", es: "Mapa de las llegadas", pt: "Mapa das chegadas")
    static let all = Phrase(en: "See all", es: "Ver todas", pt: "Ver todas")
    static let everyone = Phrase(en: "Show everyone's", es: "Ver las de todos", pt: "Ver as de todos")
    static let noPosition = Phrase(en: "No position", es: "Sin posición", pt: "Sem posição")
    static let about = Phrase(
        en: "A check-in tells the administrators where you are, just once. It works while sharing is off too.",
        es: "Un aviso de llegada dice a la administración dónde estás, una sola vez. Funciona aunque no compartas.",
        pt: "Um aviso de chegada diz à administração onde você está, uma só vez. Funciona mesmo sem compartilhar.")
    static let none = Phrase(
        en: "There are no check-ins yet. Press Check in to say where you are.",
        es: "Aún no hay llegadas. Pulsa Avisar de mi llegada para decir dónde estás.",
        pt: "Ainda não há chegadas. Toque em Avisar que cheguei para dizer onde você está.")
    static let noneInNetwork = Phrase(
        en: "Nobody has checked in yet. Check-ins appear here as they arrive.",
        es: "Nadie ha avisado de su llegada. Los avisos aparecen aquí al momento.",
        pt: "Ninguém avisou que chegou ainda. Os avisos aparecem aqui na hora.")
}
