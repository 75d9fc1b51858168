import CercaDaemonAPI
import CercaText
import ExposureKit

extension DeviceError {
    func trouble(in language: Language) -> Trouble {
        advice.trouble(in: language, detail: detail)
    }

    /// For a report that this error held up.
    func pendingTrouble(in language: Language) -> Trouble {
        let remedy = Phrase(
            en: "Your report is saved, and Cerca will keep trying to send it.",
            es: "Tu reporte está guardado y Cerca seguirá intentando enviarlo.",
            pt: "Seu relato está salvo, e o Cerca continuará tentando enviá-lo.")
        return Trouble(.reportPending, cause: advice.cause[language], remedy: remedy[language], detail: detail)
    }

    private var detail: String? {
        switch self {
        case .server, .badFile, .network, .signature, .database, .clockSkew, .badURL: description
        default: nil
        }
    }

    private var advice: Advice {
        switch self {
        case .server, .badFile: .server
        case .network: .network
        case .signature: .signature
        case .database: .database
        case .clockSkew: .clockSkew
        case .cancelled: .cancelled
        case .codeRefused: .codeRefused
        case .rateLimited: .rateLimited
        case .wrongTestType: .wrongTestType
        case .badURL: .badURL
        case .notJoined: .notJoined
        case .notAuthorized: .noConsent
        case .wrongProtocol, .needsDP3T: .wrongProtocol
        case .alreadyReported: .reported
        case .nothingToReport: .nothingToReport
        }
    }
}

extension Advice {
    init(_ code: String, _ cause: Phrase, _ remedy: Phrase) {
        self.init(Trouble.Code(rawValue: code), cause: cause, remedy: remedy)
    }

    fileprivate static let server = Advice(
        "server",
        Phrase(
            en: "The health authority's server gave an error.",
            es: "El servidor de la autoridad de salud dio un error.",
            pt: "O servidor da autoridade de saúde deu um erro."),
        Phrase(
            en: "Try later. If it lasts, check the address with the authority.",
            es: "Intenta más tarde. Si continúa, confirma la dirección con la autoridad.",
            pt: "Tente mais tarde. Se persistir, confirme o endereço com a autoridade."))

    fileprivate static let network = Advice(
        "network",
        Phrase(
            en: "The health authority's server cannot be reached.",
            es: "No hay conexión con el servidor de la autoridad de salud.",
            pt: "Não há conexão com o servidor da autoridade de saúde."),
        Phrase(
            en: "Check your connection, and that no firewall blocks it.",
            es: "Revisa tu conexión y que ningún cortafuegos la bloquee.",
            pt: "Confira sua conexão e se algum firewall a bloqueia."))

    fileprivate static let signature = Advice(
        "signature",
        Phrase(
            en: "The server could not prove that it is your health authority's.",
            es: "El servidor no pudo demostrar que es el de tu autoridad de salud.",
            pt: "O servidor não conseguiu provar que é o da sua autoridade de saúde."),
        Phrase(
            en: "Check the address and the fingerprint with the authority, or try another network.",
            es: "Confirma la dirección y la huella con la autoridad, o prueba otra red.",
            pt: "Confirme o endereço e a impressão digital com a autoridade, ou tente outra rede."))

    fileprivate static let database = Advice(
        "database",
        Phrase(
            en: "Cerca cannot use its files on this device.", es: "Cerca no puede usar sus archivos en este equipo.",
            pt: "O Cerca não consegue usar seus arquivos neste aparelho."),
        Phrase(
            en: "Check that the disk has room. If they are damaged, move Cerca's folder away to start anew.",
            es: "Revisa que haya espacio en el disco. Si están dañados, quita la carpeta de Cerca y empieza de nuevo.",
            pt: "Confira se há espaço no disco. Se estiverem danificados, retire a pasta do Cerca e recomece."))

    fileprivate static let clockSkew = Advice(
        "clockSkew",
        Phrase(
            en: "This device's clock is wrong.", es: "El reloj de este equipo está mal.",
            pt: "O relógio deste aparelho está errado."),
        Phrase(
            en: "Set it, or run: timedatectl set-ntp true", es: "Ajústalo o ejecuta: timedatectl set-ntp true",
            pt: "Acerte-o ou execute: timedatectl set-ntp true"))

    fileprivate static let cancelled = Advice(
        "cancelled", Phrase(en: "It was interrupted.", es: "Se interrumpió.", pt: "A operação foi interrompida."),
        Phrase(en: "Try again.", es: "Intenta de nuevo.", pt: "Tente de novo."))
}
