import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// A check-in from the browser: find the position, confirm its address, and send.
struct CheckInSteps {
    static let title = Phrase(en: "Check in", es: "Avisar de mi llegada", pt: "Avisar que cheguei")
    static let path = Places.checkIns.path + "/new"

    let tracking: Tracking

    func add(to routes: inout SiteRoutes) {
        // Each way of finding the position has a path of its own, so that a mistake is shown at the right form.
        routes.form("tracking/check-ins/new", as: .members, show: locate, submit: confirm)
        routes.post("tracking/check-ins/new/place", as: .members, showing: locate, confirm)
        routes.post(Places.checkIns.pattern, as: .members, showing: confirm) { visit in
            var request = try NewSignal(visit.form)
            request.note = try visit.form.optionalText("note", limit: NewSignal.noteLimit)
            try await CheckIns(tracking).checkIn(request, as: tracking.membership(of: visit).member)
            return Redirect(Places.checkIns.path, saying: Say.sent)
        }
    }

    private func locate(_ visit: Visit) async throws -> Page {
        let membership = try await tracking.membership(of: visit)
        let places = try await NamedPlaces(tracking).all(in: membership.network.id)
        let choices = Field("place", Say.place).select(places.map { (String($0.id), Phrase(verbatim: $0.name)) })
        let byPlace = HTML.card(Say.choose, .form(Self.path + "/place", submit: Say.next, style: .quiet, choices))
        let typed = HTML.form(Self.path, submit: Say.next, style: .quiet, .positionFields(nil), .hidden("accuracy", ""))
        let isFirstTry = visit.form.fields.isEmpty
        let finder: HTML = """
            <div id="finder" class="needs-script"\(if: isFirstTry, " data-at-once")><div role="status">\
            <p id="seeking" class="notice" hidden>\(Say.seeking)</p><p id="not-found" class="notice warn" hidden>\(Say.notFound)</p>\
            </div><p><button id="locate" type="button">\(Say.locate)</button></p></div>
            """
        return Page(
            Self.title, for: membership, lead: Say.lead, assets: [LivePage.folder.url("locate.js")],
            body: #"\#(finder)\#(if: !places.isEmpty, byPlace)<div id="typed">\#(HTML.card(Say.type, typed))</div>"#)
    }

    private func confirm(_ visit: Visit) async throws -> Page {
        let (membership, request) = try await (tracking.membership(of: visit), NewSignal(visit.form))
        let member = membership.member
        let fix = try await tracking.database.read { try CheckIns(tracking).fix(of: request, for: member, in: $0) }
        guard let position = fix.coordinate else { throw Mistake.notFound }
        let address = try await tracking.addresses.address(of: position, for: member, in: visit.language)
        // The time goes with the form, so that sending it twice makes one check-in.
        let fields: [HTML] = [
            .hidden("time", fix.time.description), .hidden("latitude", String(fix.latitude)),
            .hidden("longitude", String(fix.longitude)), .hidden("accuracy", fix.accuracy.map { String($0) } ?? ""),
            Field("note", Say.note, isOptional: true).text(attributes: #" maxlength="\#(NewSignal.noteLimit)""#),
        ]
        let mark = HTML.mark(
            "<strong>\(address.text)</strong>", latitude: fix.latitude, longitude: fix.longitude, label: "✓",
            radius: fix.accuracy)
        let accuracy: HTML? = fix.accuracy.map { " (±\(Int($0.rounded())) m)" }
        let card: HTML = """
            <p>\(mark)<br><span class="muted">\(HTML.degrees(fix.latitude, fix.longitude))\(accuracy)</span></p>\
            \(HTML.form(Places.checkIns.path, submit: Say.confirm, "\(fields)"))\
            <p><a href="\(url: Self.path + "?way=typed#typed")">\(Say.elsewhere)</a></p>
            """
        let body: HTML = """
            \(HTML.card(Say.isItRight, card))\(tracking.assets.map(id: "map", label: Places.map.title))\
            \(tracking.addresses.credit)
            """
        return tracking.assets.withMap(
            Page(Self.title, for: membership, assets: ["live.css", "marks.js"].map(LivePage.folder.url), body: body))
    }
}

extension NewSignal {
    fileprivate init(_ form: Form) throws {
        self.init(time: form["time"].flatMap { Instant(iso8601: $0) }, place: form["place"].flatMap { Int($0) })
        guard place == nil else { return }
        (latitude, longitude) = try (form.decimal("latitude"), form.decimal("longitude"))
        accuracy = try? form.decimal("accuracy")
    }
}

private enum Say {
    static let lead = Phrase(
        en: "You will see the address before anything is sent to the administrators.",
        es: "Verás la dirección antes de que se envíe algo a la administración.",
        pt: "Você verá o endereço antes que algo seja enviado à administração.")
    static let locate = Phrase(en: "Use my position", es: "Usar mi posición", pt: "Usar minha posição")
    static let seeking = Phrase(
        en: "Finding your position…", es: "Buscando tu posición…", pt: "Procurando sua posição…")
    static let notFound = Phrase(
        en: "Your position could not be read. Allow it in the site's permissions, or say below where you are.",
        es: "No se pudo leer tu posición. Permítelo en los permisos del sitio, o indica abajo dónde estás.",
        pt: "Não foi possível ler sua posição. Libere nas permissões do site, ou diga abaixo onde você está.")
    static let choose = Phrase(en: "Choose a place", es: "Elige un lugar", pt: "Escolha um lugar")
    static let place = Phrase(en: "Place", es: "Lugar", pt: "Lugar")
    static let type = Phrase(en: "Type a position", es: "Escribe una posición", pt: "Digite uma posição")
    static let next = Phrase(en: "Continue", es: "Continuar", pt: "Continuar")
    static let isItRight = Phrase(en: "Are you here?", es: "¿Estás aquí?", pt: "Você está aqui?")
    static let note = Phrase(en: "Note", es: "Nota", pt: "Observação")
    static let confirm = Phrase(en: "Confirm check-in", es: "Confirmar llegada", pt: "Confirmar chegada")
    static let elsewhere = Phrase(en: "I am somewhere else", es: "Estoy en otro lugar", pt: "Estou em outro lugar")
    static let sent = Phrase(en: "You have checked in.", es: "Avisaste de tu llegada.", pt: "Você avisou que chegou.")
}
