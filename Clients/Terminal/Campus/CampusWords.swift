import CercaCampusAPI
import CercaText

enum CampusWords {
    static let purpose = Phrase(
        en: "Check in to your university's rooms, see your health status and show your pass.",
        es: "Registra tus visitas a las salas de tu universidad, consulta tu estado y muestra tu pase.",
        pt: "Faça check-in nas salas da sua universidade, veja sua situação e mostre seu passe.")
    static let awaitsReview = Phrase(
        en: "The health office will review your report.", es: "La oficina de salud revisará tu reporte.",
        pt: "O serviço de saúde vai revisar seu relato.")
    static let checkInDetail = Phrase(
        en: "Type the code on the room's poster", es: "Escribe el código del cartel de la sala",
        pt: "Digite o código do cartaz da sala")
    static let visitsDetail = Phrase(en: "Where you have been", es: "Dónde estuviste", pt: "Onde você esteve")
    static let meetingsDetail = Phrase(en: "Whom you have met", es: "Con quién estuviste", pt: "Com quem você esteve")
    static let checked = Phrase(en: "Done for today", es: "Hecho por hoy", pt: "Feito por hoje")
    static let notChecked = Phrase(
        en: "How do you feel today?", es: "¿Cómo te sientes hoy?", pt: "Como você se sente hoje?")
    static let testDetail = Phrase(
        en: "Tell the health office", es: "Avisa a la oficina de salud", pt: "Avise o serviço de saúde")
    static let passDetail = Phrase(en: "To show at a door", es: "Para mostrar al entrar", pt: "Para mostrar na entrada")
    static let doorDetail = Phrase(en: "Check someone's pass", es: "Revisar un pase", pt: "Conferir um passe")
    static let officeDetail = Phrase(
        en: "Cases and their contacts", es: "Casos y sus contactos", pt: "Casos e seus contatos")

    static let notices = Phrase(en: "Notices", es: "Avisos", pt: "Avisos")
    static let nothingNew = Phrase(en: "Nothing new", es: "Nada nuevo", pt: "Nada de novo")
    static let noNotices = Phrase(
        en: "The health office has sent you no notice.", es: "La oficina de salud no te ha enviado avisos.",
        pt: "O serviço de saúde não enviou nenhum aviso a você.")
    static let new = Phrase(en: "new", es: "nuevo", pt: "novo")
    static let replaced = Phrase(
        en: "replaced by a later notice", es: "reemplazado por otro aviso", pt: "substituído por outro aviso")
    static let acknowledge = Phrase(en: "I have read it", es: "Ya lo leí", pt: "Já li")
    static let acknowledged = Phrase(
        en: "The health office knows that you have read it.", es: "La oficina de salud sabe que lo leíste.",
        pt: "O serviço de saúde sabe que você o leu.")

    static let data = Phrase(en: "Your data", es: "Tus datos", pt: "Seus dados")
    static let agree = Phrase(en: "I agree", es: "Acepto", pt: "Aceito")
    static let notNow = Phrase(en: "Not now", es: "Ahora no", pt: "Agora não")
    static let agreed = Phrase(en: "You have agreed.", es: "Ya aceptaste.", pt: "Você já aceitou.")
    static let withdraw = Phrase(
        en: "Withdraw my consent", es: "Retirar mi consentimiento", pt: "Retirar meu consentimento")
    static let withoutConsent = Phrase(
        en: "Without consent you cannot check in or report.",
        es: "Sin consentimiento no puedes registrar visitas ni reportar.",
        pt: "Sem consentimento você não pode registrar visitas nem relatar.")

    static func call(_ phone: String) -> Phrase {
        Phrase(en: "Health office: \(phone)", es: "Oficina de salud: \(phone)", pt: "Serviço de saúde: \(phone)")
    }

    static func status(_ standing: Standing) -> Phrase {
        let name =
            switch standing.restriction {
            case .none: Phrase(en: "You may come to campus", es: "Puedes ir al campus", pt: "Você pode ir ao campus")
            case .quarantine:
                Phrase(en: "Quarantine: stay home", es: "Cuarentena: quédate en casa", pt: "Quarentena: fique em casa")
            case .isolation:
                Phrase(en: "Isolation: stay home", es: "Aislamiento: quédate en casa", pt: "Isolamento: fique em casa")
            }
        guard let day = standing.lastDay.map({ Phrase(day: $0) }) else { return name }
        return Phrase(
            en: "\(name[.english]) through \(day[.english])",
            es: "\(name[.spanish]) hasta el \(day[.spanish]) inclusive",
            pt: "\(name[.portuguese]) até \(day[.portuguese]), inclusive")
    }

    static func name(of kind: HealthNotice.Kind) -> Phrase {
        switch kind {
        case .exposure:
            Phrase(
                en: "You were near someone ill", es: "Estuviste cerca de un caso", pt: "Você esteve perto de um caso")
        case .change: Phrase(en: "Your dates have changed", es: "Tus fechas cambiaron", pt: "Suas datas mudaram")
        case .release:
            Phrase(en: "A notice no longer applies", es: "Un aviso ya no aplica", pt: "Um aviso não vale mais")
        }
    }
}
