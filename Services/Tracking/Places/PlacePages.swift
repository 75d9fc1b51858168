import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// An administrator's list of places, and the form of each. A click on its map fills in the position.
struct PlacePages {
    private static let newPath = Places.places.path + "/new"

    let tracking: Tracking

    private var places: NamedPlaces { NamedPlaces(tracking) }

    func add(to routes: inout SiteRoutes) {
        let (pattern, access) = (Places.places.pattern, Access.networkAdministrators)
        routes.get(pattern, as: access, list)
        routes.form(pattern + "/new", as: access, show: new) { visit in
            try await places.add(PlaceDraft(visit.form), by: tracking.administration(of: visit).member)
            return Redirect(Places.places.path, saying: Words.saved)
        }
        routes.form(pattern + "/:id", as: access, show: one) { visit in
            _ = try await places.edit(
                visit.id, to: PlaceDraft(visit.form), by: tracking.administration(of: visit).member)
            return Redirect(Places.places.path, saying: Words.saved)
        }
        routes.post(pattern + "/:id/remove", as: access) { visit in
            try await places.remove(visit.id, by: tracking.administration(of: visit).member)
            return Redirect(Places.places.path, saying: Words.done)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (all, listing) = (try await places.all(in: tracking.administration(of: visit).network.id), visit.listing)
        let list = listing.show(listing.window(of: all.filter { listing.matches($0.name) }), empty: Say.none) { page in
            #"<ol class="entries">\#(page.map(Self.row))</ol>"#
        }
        let body: HTML = """
            \(HTML.row([.button(Say.add, to: Self.newPath)]))\
            <div class="beside">\(tracking.assets.map(id: "map", label: Say.map))<div>\(list)</div></div>
            """
        let assets = ["live.css", "marks.js"].map(LivePage.folder.url)
        return tracking.assets.withMap(
            Page(administration: Places.places.title, lead: Say.about, assets: assets, body: body))
    }

    private static func row(_ place: Place) -> HTML {
        let link: HTML = #"<a href="\#(url: "\(Places.places.path)/\(place.id)")">\#(place.name)</a>"#
        return """
            <li><div><strong>\(HTML.mark(place, link))</strong> \
            <small>\(HTML.degrees(place.latitude, place.longitude)) · \(Phrase(metres: place.radius))</small></div></li>
            """
    }

    private func new(_ visit: Visit) async throws -> Page { try await edit(nil, visit) }

    private func one(_ visit: Visit) async throws -> Page { try await edit(visit.id, visit) }

    private func edit(_ id: Int?, _ visit: Visit) async throws -> Page {
        let all = try await places.all(in: tracking.administration(of: visit).network.id)
        let place = all.first { $0.id == id }
        guard place?.id == id else { throw Mistake.notFound }
        let path = place.map { "\(Places.places.path)/\($0.id)" } ?? Self.newPath
        let radius = Field("radius", Say.radius, hint: Say.aboutRadius).text(
            String(Int((place?.radius ?? 100).rounded())), kind: .number, attributes: #" min="20" max="50000""#)
        let name = Field("name", Words.name).text(place?.name ?? "", attributes: #" maxlength="100""#)
        let form = HTML.form(path, submit: Words.save, name, .positionFields(place), radius)
        let others: [HTML] = all.filter { $0.id != id }.map { .mark($0, "\($0.name)") }
        let help: HTML = """
            <p class="needs-script">\(Say.click)</p><p class="needs-script">\
            <button id="here" type="button" class="quiet" data-failed="\(Say.notFound)">\(Say.here)</button> \
            <span id="here-state" role="status"></span></p>
            """
        let removal = HTML.form(path + "/remove", submit: Say.remove, style: .danger, confirm: Say.aboutRemoving)
        let body: HTML = """
            <div class="beside">\(tracking.assets.map(id: "map", label: Say.map))\
            <div id="place">\(HTML.card(nil, "\(help)\(form)"))\(if: place != nil, removal)</div></div><div hidden>\(others)</div>
            """
        let assets = ["live.css", "marks.js", "place.js"].map(LivePage.folder.url)
        let title = place.map { Phrase(verbatim: $0.name) } ?? Say.add
        return tracking.assets.withMap(Page(administration: title, assets: assets, body: body))
    }
}

extension PlaceDraft {
    fileprivate init(_ form: Form) throws {
        try self.init(
            name: form.text("name", limit: 100), latitude: form.decimal("latitude"),
            longitude: form.decimal("longitude"), radius: form.decimal("radius"))
    }
}

private enum Say {
    static let about = Phrase(
        en: "You are told when a member arrives at a place or leaves it, and its name is used as the address.",
        es: "Te avisamos cuando un miembro llega a un lugar o sale de él, y su nombre se usa como dirección.",
        pt: "Você é avisado quando um membro chega a um lugar ou sai dele, e o nome é usado como endereço.")
    static let none = Phrase(
        en: "There are no places yet. Add one, such as your base or a hospital.",
        es: "Aún no hay lugares. Agrega uno, como tu base o un hospital.",
        pt: "Ainda não há lugares. Adicione um, como sua base ou um hospital.")
    static let add = Phrase(en: "Add a place", es: "Agregar un lugar", pt: "Adicionar um lugar")
    static let map = Phrase(en: "Map of the places", es: "Mapa de los lugares", pt: "Mapa dos lugares")
    static let radius = Phrase(en: "Radius in metres", es: "Radio en metros", pt: "Raio em metros")
    static let aboutRadius = Phrase(
        en: "Phones are often tens of metres off, so 100 or more works best.",
        es: "Los teléfonos suelen fallar por decenas de metros, así que 100 o más funciona mejor.",
        pt: "Os celulares costumam errar por dezenas de metros, então 100 ou mais funciona melhor.")
    static let click = Phrase(
        en: "Click the map where the place is, or type its position.",
        es: "Haz clic en el mapa donde está el lugar, o escribe su posición.",
        pt: "Clique no mapa onde fica o lugar, ou digite a posição.")
    static let here = Phrase(en: "Use my position", es: "Usar mi posición", pt: "Usar minha posição")
    static let notFound = Phrase(
        en: "Your position could not be read.", es: "No se pudo leer tu posición.",
        pt: "Não foi possível ler sua posição.")
    static let remove = Phrase(en: "Remove this place", es: "Eliminar este lugar", pt: "Remover este lugar")
    static let aboutRemoving = Phrase(
        en: "Remove this place? Past alerts and check-ins keep its name.",
        es: "¿Eliminar este lugar? Las alertas y llegadas pasadas conservan su nombre.",
        pt: "Remover este lugar? Os alertas e chegadas anteriores mantêm o nome.")
}
