import CercaText

enum PassWords {
    static let allowed = Phrase(en: "Allowed", es: "Puede entrar", pt: "Pode entrar")
    static let notAllowed = Phrase(en: "Not allowed", es: "No puede entrar", pt: "Não pode entrar")
    static let ownLead = Phrase(
        en: "Door staff see only your name, and whether you may enter.",
        es: "El personal de acceso solo ve tu nombre y si puedes entrar.",
        pt: "A portaria vê apenas seu nome e se você pode entrar.")
    static let picture = Phrase(
        en: "Your pass, as a QR code", es: "Tu pase, como código QR", pt: "Seu passe, como código QR")
    static let worksUntil = Phrase(en: "Works until", es: "Sirve hasta las", pt: "Vale até")
    static let renew = Phrase(en: "Renew", es: "Renovar", pt: "Renovar")
    static let doorLead = Phrase(
        en: "Point your phone's camera at the person's pass, or type its code.",
        es: "Apunta la cámara de tu teléfono al pase de la persona, o escribe su código.",
        pt: "Aponte a câmera do celular para o passe da pessoa, ou digite o código.")
    static let code = Phrase(en: "Pass code", es: "Código del pase", pt: "Código do passe")
    static let check = Phrase(en: "Check", es: "Revisar", pt: "Conferir")
    static let compare = Phrase(
        en: "Compare the name with their card.", es: "Compara el nombre con su credencial.",
        pt: "Compare o nome com a carteirinha.")
}
