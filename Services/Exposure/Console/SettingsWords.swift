import CercaText

enum SettingsWords {
    static let title = Phrase(en: "Settings", es: "Ajustes", pt: "Ajustes")
    static let staff = Phrase(en: "Staff", es: "Personal", pt: "Equipe")
    static let aboutStaff = Phrase(
        en: "Invite people, and give or take away their roles.", es: "Invita a personas y asigna o retira sus roles.",
        pt: "Convide pessoas e dê ou retire seus papéis.")
    static let aboutAudit = Phrase(
        en: "Who did what, and when. It names no patient.", es: "Quién hizo qué y cuándo. No nombra a ningún paciente.",
        pt: "Quem fez o quê, e quando. Não cita nenhum paciente.")
    static let joining = Phrase(
        en: "How devices join", es: "Cómo se unen los dispositivos", pt: "Como os dispositivos aderem")
    static let aboutJoining = Phrase(
        en:
            "Publish the fingerprint somewhere else too, such as on a poster, so that people can check this server against it.",
        es: "Publica la huella también en otro lugar, como un cartel, para que la gente pueda comprobar este servidor.",
        pt:
            "Publique a impressão digital também em outro lugar, como um cartaz, para que as pessoas possam conferir este servidor."
    )
    static let protocolName = Phrase(en: "Protocol", es: "Protocolo", pt: "Protocolo")
    static let address = Phrase(en: "Address", es: "Dirección", pt: "Endereço")
    static let fingerprint = Phrase(en: "Fingerprint", es: "Huella", pt: "Impressão digital")
}
