import CercaAccounts
import CercaPages
import CercaText
import CercaTrackingAPI

/// The map, with a list beside it that says the same in words. `positions.js` keeps both up to date.
struct LiveMapPage {
    let tracking: Tracking

    static func link(to member: Int) -> String { "\(Places.map.path)?member=\(member)" }

    func show(_ visit: Visit) async throws -> Page {
        let (membership, scope) = try await (tracking.membership(of: visit), tracking.scope(of: visit))
        let live = try await LivePage(tracking, for: scope, withPositions: true)
        let positions = try await LiveMap(tracking).positions(for: scope.viewer, of: scope.member?.id)
        let places = try await NamedPlaces(tracking).all(in: membership.network.id)
        let marks: [HTML] = places.map { .mark($0, "\($0.name)") }
        let body: HTML = """
            \(live.header)<div class="beside">\(tracking.assets.map(id: "map", label: Places.map.title))\
            \(list(positions, in: scope, interval: membership.network.intervalSeconds))</div><div hidden>\(marks)</div>
            """
        let page = Page(
            title(of: scope), for: membership, lead: scope.viewer.isAdministrator ? Say.recorded : Say.whoSees,
            assets: LivePage.assets("marks.js", "positions.js"), body: body)
        return tracking.assets.withMap(page)
    }

    private func title(of scope: Scope) -> Phrase {
        guard let member = scope.member else { return Say.everyone }
        return member.id == scope.viewer.id ? Say.own : Say.following(member.name)
    }

    private func list(_ positions: [LivePosition], in scope: Scope, interval: Int) -> HTML {
        let isEveryone = scope.member == nil
        let empty = isEveryone ? Say.nobody : scope.member?.id == scope.viewer.id ? Say.notOnMap : Say.theyAreNotOnMap
        let search: HTML = """
            <div class="search needs-script"><input id="find" type="search" aria-label="\(Say.find)" \
            placeholder="\(Say.find)" maxlength="200"><button id="fit" type="button" class="quiet">\(Say.fit)</button></div>
            """
        let back = HTML.row([.button(Say.showEveryone, to: Places.map.path, style: .quiet)])
        return """
            <section aria-label="\(Say.list)">\(if: isEveryone, search)\(if: !isEveryone && scope.viewer.isAdministrator, back)\
            <p id="nobody" class="empty"\(if: !positions.isEmpty, " hidden")>\(empty)</p>\
            <ul id="positions" data-interval="\(interval)"\(if: !isEveryone, " data-follows")>\
            \(positions.map { row($0, isLinked: isEveryone) })</ul>\
            <template id="position">\(row(nil, isLinked: isEveryone))</template></section>
            """
    }

    /// With no position, it is the pattern that the script fills in.
    private func row(_ position: LivePosition?, isLinked: Bool) -> HTML {
        func part(_ name: String, _ label: Phrase, _ value: HTML?) -> HTML {
            #"<span\#(if: value == nil, " hidden")>\#(label) <span data-part="\#(name)">\#(value)</span></span> "#
        }
        let fix = position?.fix
        let parts = [
            part("age", Say.age, fix.map { "\(time: $0.time)" }),
            part("accuracy", Say.accuracy, fix?.accuracy.map { "±\(Int($0.rounded())) m" }),
            part("battery", Say.battery, fix?.battery.map { "\(Int($0.rounded()))%" }),
            part("speed", Say.speed, fix?.speed.map { "\(Int(($0 * 3.6).rounded())) km/h" }),
            part("place", Say.position, fix.map { .degrees($0.latitude, $0.longitude) }),
        ]
        let follow: HTML = #"<a href="\#(url: Self.link(to: position?.member ?? 0))">\#(Say.follow)</a>"#
        return """
            <li><div class="who"><strong>\(position?.name ?? "")</strong> <span class="badge warn" hidden>\(Say.stale)</span> \
            \(if: isLinked, follow)</div><div class="facts">\(parts)</div></li>
            """
    }
}

private enum Say {
    static let everyone = Phrase(en: "Live map", es: "Mapa en vivo", pt: "Mapa ao vivo")
    static let own = Phrase(en: "Where you are", es: "Dónde estás", pt: "Onde você está")
    static let recorded = Phrase(
        en: "Members can see that you looked.", es: "Los miembros pueden ver que miraste.",
        pt: "Os membros podem ver que você olhou.")
    static let whoSees = Phrase(
        en: "Only you and your network's administrators see this.",
        es: "Solo tú y quienes administran tu red ven esto.", pt: "Só você e quem administra sua rede veem isto.")
    static let nobody = Phrase(
        en: "Nobody is on the map. Members appear here once they share their position.",
        es: "No hay nadie en el mapa. Los miembros aparecen cuando comparten su posición.",
        pt: "Não há ninguém no mapa. Os membros aparecem quando compartilham a posição.")
    static let notOnMap = Phrase(
        en: "You are not on the map. Turn sharing on under My network, and share from a browser or a phone app.",
        es: "No apareces en el mapa. Empieza a compartir en Mi red, desde el navegador o una app.",
        pt: "Você não aparece no mapa. Comece a compartilhar em Minha rede, pelo navegador ou por um app.")
    static let theyAreNotOnMap = Phrase(
        en: "This member is not on the map. They appear once they share their position.",
        es: "Esta persona no está en el mapa. Aparecerá cuando comparta su posición.",
        pt: "Esta pessoa não está no mapa. Ela aparece quando compartilhar a posição.")
    static let list = Phrase(en: "Positions", es: "Posiciones", pt: "Posições")
    static let find = Phrase(en: "Find a member", es: "Buscar un miembro", pt: "Buscar um membro")
    static let fit = Phrase(en: "Centre", es: "Centrar", pt: "Centralizar")
    static let showEveryone = Phrase(en: "Show everyone", es: "Ver a todos", pt: "Ver todos")
    static let follow = Phrase(en: "Follow", es: "Seguir", pt: "Seguir")
    static let stale = Phrase(en: "Not recent", es: "No es reciente", pt: "Não é recente")
    static let age = Phrase(en: "Seen", es: "Visto", pt: "Visto")
    static let accuracy = Phrase(en: "Accuracy", es: "Precisión", pt: "Precisão")
    static let battery = Phrase(en: "Battery", es: "Batería", pt: "Bateria")
    static let speed = Phrase(en: "Speed", es: "Velocidad", pt: "Velocidade")
    static let position = Phrase(en: "Position", es: "Posición", pt: "Posição")

    static func following(_ name: String) -> Phrase {
        Phrase(en: "Following \(name)", es: "Siguiendo a \(name)", pt: "Seguindo \(name)")
    }
}
