import CercaBase
import CercaPages
import CercaText
import CercaTrackingAPI

/// The switch on the home page, and the part of it that `share.js` brings to life.
struct SharingCard {
    static let path = "/tracking/me/sharing"

    let membership: Membership
    let lastReport: Instant?

    var html: HTML {
        let isOn = membership.member.sharing == .on
        let state: HTML = isOn ? .badge(MemberWords.sharing, .good) : .badge(MemberWords.notSharing)
        let report: HTML = lastReport.map { "\(Say.lastReport) \(time: $0)" } ?? "\(Say.noReport)"
        let toggle = HTML.form(
            Self.path, submit: isOn ? Say.turnOff : Say.turnOn, style: isOn ? .danger : .primary,
            .hidden("sharing", isOn ? "off" : "on"))
        let app = HTML.button(Say.useApp, to: Places.devices.path, style: .quiet)
        let about: HTML = isOn ? report : "\(Say.aboutOff)"
        return .card(
            Say.title,
            "<p>\(state)</p><p id=\"last-report\">\(about)</p>\(HTML.row([toggle, app]))\(browser(isOn: isOn))")
    }

    private func browser(isOn: Bool) -> HTML {
        let start = HTML.form(Self.path, submit: Say.start, style: isOn ? .primary : .quiet, .hidden("sharing", "on"))
        let states: [HTML] = Say.states(every: membership.network.intervalSeconds).map {
            #"<span data-state="\#($0)" hidden>\#($1)</span>"#
        }
        return """
            <div id="browser-sharing" class="needs-script" data-sharing="\(isOn ? "on" : "off")"><h3>\(Say.browser)</h3>\
            \(HTML.notice(.warn, "\(Say.screenLock)"))<p role="status">\(states)</p>\
            <div id="browser-start">\(start)</div>\
            <button id="browser-stop" type="button" class="quiet" hidden>\(Say.stop)</button></div>
            """
    }
}

private enum Say {
    static let title = Phrase(en: "Your position", es: "Tu posición", pt: "Sua posição")
    static let turnOn = Phrase(en: "Turn sharing on", es: "Empezar a compartir", pt: "Começar a compartilhar")
    static let turnOff = Phrase(en: "Turn sharing off", es: "Dejar de compartir", pt: "Parar de compartilhar")
    static let aboutOff = Phrase(
        en: "You are not on the map. Whatever your devices send is discarded, except a check-in or an SOS.",
        es: "No apareces en el mapa. Lo que envíen tus dispositivos se descarta, salvo un aviso de llegada o un SOS.",
        pt:
            "Você não aparece no mapa. O que seus dispositivos enviarem é descartado, exceto um aviso de chegada ou um SOS."
    )
    static let lastReport = Phrase(en: "Last position:", es: "Última posición:", pt: "Última posição:")
    static let noReport = Phrase(
        en: "No position has arrived yet. Share from this browser, or set up a phone app.",
        es: "Aún no llega ninguna posición. Comparte desde este navegador o configura una app.",
        pt: "Ainda não chegou nenhuma posição. Compartilhe por este navegador ou configure um app.")
    static let useApp = Phrase(en: "Set up a phone app", es: "Configurar una app", pt: "Configurar um app")
    static let browser = Phrase(en: "From this browser", es: "Desde este navegador", pt: "Por este navegador")
    static let screenLock = Phrase(
        en: "A browser stops sharing when the screen locks or you leave this site. For a whole day, use a phone app.",
        es:
            "El navegador deja de compartir si se bloquea la pantalla o sales de este sitio. Para todo el día, usa una app.",
        pt: "O navegador para de compartilhar se a tela bloquear ou você sair deste site. Para o dia todo, use um app.")
    static let start = Phrase(
        en: "Share from this browser", es: "Compartir desde este navegador", pt: "Compartilhar por este navegador")
    static let stop = Phrase(en: "Stop in this browser", es: "Detener en este navegador", pt: "Parar neste navegador")

    static func states(every seconds: Int) -> KeyValuePairs<String, Phrase> {
        [
            "seeking": Phrase(en: "Finding your position…", es: "Buscando tu posición…", pt: "Procurando sua posição…"),
            "sending": Phrase(
                en: "This browser is sending your position every \(seconds) s.",
                es: "Este navegador envía tu posición cada \(seconds) s.",
                pt: "Este navegador envia sua posição a cada \(seconds) s."),
            "offline": Phrase(
                en: "There is no connection. Your positions wait here until it is back.",
                es: "No hay conexión. Tus posiciones esperan aquí hasta que vuelva.",
                pt: "Não há conexão. Suas posições esperam aqui até ela voltar."),
            "denied": Phrase(
                en: "This browser may not read your position. Allow it in the site's permissions, and try again.",
                es: "Este navegador no puede leer tu posición. Permítelo en los permisos del sitio e intenta de nuevo.",
                pt: "Este navegador não pode ler sua posição. Libere nas permissões do site e tente de novo."),
        ]
    }
}
