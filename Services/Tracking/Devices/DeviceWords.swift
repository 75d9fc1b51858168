import CercaPages
import CercaText
import CercaTrackingAPI

enum DeviceWords {
    static let lead = Phrase(
        en: "A phone app keeps reporting while the screen is locked, which a browser cannot do.",
        es: "Una app sigue reportando con la pantalla bloqueada, cosa que un navegador no puede hacer.",
        pt: "Um app continua enviando com a tela bloqueada, o que um navegador não consegue fazer.")
    static let none = Phrase(
        en: "No device is set up. Install one of the apps below, and set it up here.",
        es: "No hay dispositivos. Instala una de las apps de abajo y configúrala aquí.",
        pt: "Não há dispositivos. Instale um dos apps abaixo e configure aqui.")
    static let setUp = Phrase(en: "Set up a device", es: "Configurar un dispositivo", pt: "Configurar um dispositivo")
    static let app = Phrase(en: "App", es: "App", pt: "App")
    static let name = Phrase(en: "Device's name", es: "Nombre del dispositivo", pt: "Nome do dispositivo")
    static let consent = Phrase(en: "Consent", es: "Consentimiento", pt: "Consentimento")
    static let iAgree = Phrase(
        en: "I agree to share my position with the network's administrators",
        es: "Acepto compartir mi posición con quienes administran la red",
        pt: "Aceito compartilhar minha posição com quem administra a rede")
    static let theyAgree = Phrase(
        en: "This person has agreed to share their position, and will be told by mail",
        es: "Esta persona aceptó compartir su posición, y se le avisará por correo",
        pt: "Esta pessoa aceitou compartilhar a posição, e será avisada por e-mail")
    static let lastContact = Phrase(en: "Last contact:", es: "Último contacto:", pt: "Último contato:")
    static let noContact = Phrase(en: "No contact yet", es: "Aún sin contacto", pt: "Ainda sem contato")
    static let setUpBy = Phrase(en: "Set up by", es: "Configurado por", pt: "Configurado por")
    static let troubleHeadings = [
        Phrase(en: "What happened", es: "Qué pasó", pt: "O que houve"), Phrase(en: "Times", es: "Veces", pt: "Vezes"),
        Phrase(en: "Last", es: "Última", pt: "Última"),
    ]
    static let remove = Phrase(en: "Remove this device", es: "Quitar este dispositivo", pt: "Remover este dispositivo")
    static let aboutRemoving = Phrase(
        en: "It will no longer be able to report.", es: "Ya no podrá reportar.", pt: "Ele não poderá mais enviar.")
    static let once = Phrase(
        en: "This is shown only now. Keep it private: whoever has it can report as this member.",
        es: "Esto solo se muestra ahora. No lo compartas: quien lo tenga puede reportar como este miembro.",
        pt: "Isto só aparece agora. Não compartilhe: quem tiver isto pode enviar como este membro.")
    static let nowSharing = Phrase(
        en: "Sharing is on, and the consent is recorded.",
        es: "Se está compartiendo, y el consentimiento quedó registrado.",
        pt: "O compartilhamento está ligado, e o consentimento foi registrado.")
    static let stillOff = Phrase(
        en: "Sharing is off, so positions are discarded until the member turns it on under My network.",
        es: "No se está compartiendo: las posiciones se descartan hasta que el miembro lo active en Mi red.",
        pt: "O compartilhamento está desligado: as posições são descartadas até o membro ligá-lo em Minha rede.")
    static let qrCode = Phrase(en: "Set-up QR code", es: "Código QR de configuración", pt: "Código QR de configuração")
    static let open = Phrase(en: "Open in the app", es: "Abrir en la app", pt: "Abrir no app")
    static let address = Phrase(
        en: "The address, to enter by hand", es: "La dirección, para escribirla a mano", pt: "O endereço, para digitar")
    static let finish = Phrase(en: "Done", es: "Listo", pt: "Pronto")

    static let added = Phrase(
        en: "Recorded consent for a new device", es: "Registró el consentimiento para un dispositivo nuevo",
        pt: "Registrou o consentimento para um novo dispositivo")
    static let removed = Phrase(en: "Removed a device", es: "Quitó un dispositivo", pt: "Removeu um dispositivo")
    static let subject = Phrase(
        en: "a device was set up to share your position", es: "se configuró un dispositivo para compartir tu posición",
        pt: "um dispositivo foi configurado para compartilhar sua posição")

    static let needsConsent = Mistake(
        Phrase(
            en: "A device can be set up only with the member's consent.",
            es: "Solo se puede configurar un dispositivo con el consentimiento del miembro.",
            pt: "Só é possível configurar um dispositivo com o consentimento do membro."), field: "hasConsent")
    static let tooMany = Mistake(
        Phrase(
            en: "A member can have 20 devices. Remove one first.",
            es: "Un miembro puede tener 20 dispositivos. Quita uno antes.",
            pt: "Um membro pode ter 20 dispositivos. Remova um antes."), status: .conflict)

    static func notice(of device: String, by actor: String, to member: Member, of network: Network, url: String)
        -> Phrase
    {
        let who =
            actor == "shell"
            ? Phrase(en: "The site's operator", es: "Quien opera el sitio", pt: "Quem opera o site")
            : Phrase(verbatim: actor)
        let what = Phrase(
            en: "set up \"\(device)\" to report your position to the administrators of \"\(network.name)\".",
            es: "configuró \"\(device)\" para reportar tu posición a quienes administran \"\(network.name)\".",
            pt: "configurou \"\(device)\" para enviar sua posição a quem administra \"\(network.name)\".")
        let control = Phrase(
            en: "The switch is yours. Turn sharing on or off here, once you have joined with your activation code:",
            es: "Tú decides. Comparte o deja de compartir aquí, después de unirte con tu código de activación:",
            pt: "Você decide. Ligue ou desligue o compartilhamento aqui, depois de entrar com seu código de ativação:")
        let state = member.sharing == .on ? nowSharing : stillOff
        return Phrase { "\(who[$0]) \(what[$0])\n\n\(state[$0])\n\n\(control[$0])\n\(url)" }
    }
}
