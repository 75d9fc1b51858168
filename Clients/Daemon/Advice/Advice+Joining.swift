import CercaDaemonAPI
import CercaText

extension Advice {
    static let notJoined = Advice(
        .notJoined,
        cause: Phrase(
            en: "No health authority has been joined.", es: "Aún no te unes a una autoridad de salud.",
            pt: "Você ainda não aderiu a uma autoridade de saúde."),
        remedy: Phrase(
            en: "Join one in cerca-tui, or with: cercad join", es: "Únete en cerca-tui o con: cercad join",
            pt: "Faça a adesão no cerca-tui ou com: cercad join"))

    static let noConsent = Advice(
        .noConsent,
        cause: Phrase(
            en: "You have not agreed to take part.", es: "Aún no aceptas participar.",
            pt: "Você ainda não aceitou participar."),
        remedy: Phrase(
            en: "Agree in cerca-tui, or with: cercad join --consent",
            es: "Acepta en cerca-tui o con: cercad join --consent",
            pt: "Aceite no cerca-tui ou com: cercad join --consent"))

    static let tracingOff = Advice(
        .tracingOff,
        cause: Phrase(
            en: "You turned tracing off.", es: "Desactivaste el rastreo.", pt: "Você desativou o rastreamento."),
        remedy: Phrase(
            en: "Turn it on under Contacts, or with: cercad tracing on",
            es: "Actívalo en Contactos o con: cercad tracing on", pt: "Ative-o em Contatos ou com: cercad tracing on"))

    static let badURL = Advice(
        .badRequest,
        cause: Phrase(
            en: "That address cannot be used.", es: "Esa dirección no se puede usar.",
            pt: "Esse endereço não pode ser usado."),
        remedy: Phrase(
            en: "Write it as https://example.org", es: "Escríbela como https://example.org",
            pt: "Escreva-o como https://example.org"))

    static let badFingerprint = Advice(
        .badRequest,
        cause: Phrase(
            en: "A fingerprint has 64 characters, from 0 to 9 and a to f.",
            es: "Una huella tiene 64 caracteres, del 0 al 9 y de la a a la f.",
            pt: "Uma impressão digital tem 64 caracteres, de 0 a 9 e de a a f."),
        remedy: copyAgain)

    static let badPublicKey = Advice(
        .badRequest,
        cause: Phrase(
            en: "That is not a P-256 public key in PEM form.", es: "Eso no es una llave pública P-256 en formato PEM.",
            pt: "Isso não é uma chave pública P-256 em formato PEM."),
        remedy: copyAgain)

    static let badBody = Advice(
        .badRequest,
        cause: Phrase(
            en: "The request cannot be read.", es: "No se entiende la solicitud.",
            pt: "Não foi possível ler a solicitação."),
        remedy: Phrase(
            en: "Send the JSON that the manual shows.", es: "Envía el JSON que muestra el manual.",
            pt: "Envie o JSON que o manual mostra."))

    private static let copyAgain = Phrase(
        en: "Copy it again from your health authority.", es: "Cópiala de nuevo de tu autoridad de salud.",
        pt: "Copie-a de novo da sua autoridade de saúde.")
}
