import CercaCampusAPI
import CercaText

enum NotifyWords {
    static let title = Phrase(en: "Notify contacts", es: "Avisar a los contactos", pt: "Avisar os contatos")
    static let advice = Phrase(en: "What to ask of them", es: "Qué pedirles", pt: "O que pedir a eles")
    static let adviceHint = Phrase(
        en: "Staying home closes their pass, for the disease's days from their last exposure.",
        es: "Quedarse en casa bloquea su pase, por los días de la enfermedad desde su última exposición.",
        pt: "Ficar em casa bloqueia o passe, pelos dias da doença desde a última exposição.")
    static let textHint = Phrase(
        en: "Each person reads their own language, so change all three. Give no name, place, course or time.",
        es: "Cada persona lee su idioma, así que cambia los tres. No des nombres, lugares, cursos ni horas.",
        pt: "Cada pessoa lê no seu idioma, então mude os três. Não cite nomes, lugares, disciplinas nem horários.")
    static let preview = Phrase(en: "Preview", es: "Vista previa", pt: "Prévia")
    static let updatePreview = Phrase(
        en: "Update the preview", es: "Actualizar la vista previa", pt: "Atualizar a prévia")
    static let ownDates = Phrase(
        en: "Each person gets their own date.", es: "Cada persona recibe su propia fecha.",
        pt: "Cada pessoa recebe a sua própria data.")
    static let nobody = Phrase(
        en: "None of these contacts waits for review. Another officer may have notified them already.",
        es: "Ninguno de estos contactos espera revisión. Quizá alguien más ya les avisó.",
        pt: "Nenhum destes contatos aguarda revisão. Talvez outra pessoa já os tenha avisado.")
    static let noMailServer = Phrase(
        en: "No mail server is set, so someone must pass the mail on by hand:",
        es: "No hay servidor de correo, así que alguien debe entregar los mensajes a mano:",
        pt: "Não há servidor de e-mail, então alguém precisa repassar as mensagens à mão:")

    static func reach(_ summary: NoticeSummary) -> Phrase {
        let (people, mailed, others) = (summary.people, summary.mailed, summary.withoutMail)
        return Phrase(
            en: "People to notify: \(people). By mail: \(mailed). With no mail address, to be phoned: \(others).",
            es: "Personas por avisar: \(people). Por correo: \(mailed). Sin correo, para llamarles: \(others).",
            pt: "Pessoas a avisar: \(people). Por e-mail: \(mailed). Sem e-mail, para ligar: \(others).")
    }

    static func send(to count: Int) -> Phrase {
        count == 1
            ? Phrase(en: "Send to 1 person", es: "Enviar a 1 persona", pt: "Enviar para 1 pessoa")
            : Phrase(
                en: "Send to \(count) people", es: "Enviar a \(count) personas", pt: "Enviar para \(count) pessoas")
    }

    static func sent(to count: Int) -> Phrase {
        guard count > 0 else { return nobody }
        return Phrase(
            en: "People notified: \(count).", es: "Personas avisadas: \(count).", pt: "Pessoas avisadas: \(count).")
    }
}
