import CercaPages
import CercaText
import CercaTrackingAPI

/// The SOS button, and the banners that a call puts at the top of every live page.
enum SOSViews {
    /// A plain form, which `sos.js` improves with a position and with retries.
    static var button: HTML {
        let form = HTML.form("/tracking/sos", submit: Say.send, style: .danger, confirm: Say.question)
        return """
            <section id="sos" class="card" aria-label="SOS"><div class="row">\(form)<p class="muted">\(Say.about)</p></div>\
            <div role="alert"><p id="sos-unsent" class="notice bad" hidden>\(Say.unsent)</p></div></section>
            """
    }

    static func banner(_ call: Alert, for viewer: Member) -> HTML {
        if call.endedAt != nil {
            let seen = AlertWords.seen(by: call.acknowledgedBy ?? "")
            return .notice(.good, "<strong>\(AlertWords.acknowledged).</strong> \(seen)")
        }
        let link = AlertPages.link(to: call.id)
        let buttons = HTML.row([
            .form(link + "/acknowledge", submit: Say.acknowledge), .button(Say.details, to: link, style: .quiet),
        ])
        let isOwn = call.member == viewer.id
        let title = isOwn ? Say.sent : AlertWords.news(.sos, of: call.name)
        return .notice(
            .bad,
            """
            <p><strong>\(title)</strong><br>\(if: isOwn, "\(Say.repeats)<br>")\(whereabouts(of: call)) · \(time: call.time)</p>\
            \(if: viewer.isAdministrator, buttons)
            """)
    }

    static func whereabouts(of call: Alert) -> HTML {
        let place: HTML = call.spot.map { "\($0.address)" } ?? "\(Say.noPosition)"
        return "<span>\(place)</span>\(call.note.map { " <q>\($0)</q>" as HTML })"
    }
}

private enum Say {
    static let send = Phrase(en: "Send SOS", es: "Enviar SOS", pt: "Enviar SOS")
    static let question = Phrase(
        en: "Send an SOS, with your position, to your network's administrators?",
        es: "¿Enviar un SOS, con tu posición, a quienes administran tu red?",
        pt: "Enviar um SOS, com sua posição, a quem administra sua rede?")
    static let about = Phrase(
        en: "It alerts your network's administrators, and not the emergency services.",
        es: "Alerta a quienes administran tu red, no a los servicios de emergencia.",
        pt: "Alerta quem administra sua rede, e não os serviços de emergência.")
    static let unsent = Phrase(
        en: "Your SOS has NOT been sent yet. Keep this page open and it keeps trying. If you can, phone for help.",
        es:
            "Tu SOS todavía NO se envió. Deja esta página abierta y lo seguirá intentando. Si puedes, llama por teléfono.",
        pt: "Seu SOS ainda NÃO foi enviado. Deixe esta página aberta e ela continuará tentando. Se puder, telefone.")
    static let sent = Phrase(en: "Your SOS was sent", es: "Tu SOS se envió", pt: "Seu SOS foi enviado")
    static let repeats = Phrase(
        en: "Nobody has acknowledged it yet. It repeats every minute until someone does.",
        es: "Nadie lo ha confirmado aún. Se repite cada minuto hasta que alguien lo haga.",
        pt: "Ninguém confirmou ainda. Ele se repete a cada minuto até que alguém confirme.")
    static let acknowledge = Phrase(en: "Acknowledge", es: "Confirmar recepción", pt: "Confirmar recebimento")
    static let details = Phrase(en: "See where", es: "Ver dónde", pt: "Ver onde")
    static let noPosition = Phrase(en: "No position", es: "Sin posición", pt: "Sem posição")
}
