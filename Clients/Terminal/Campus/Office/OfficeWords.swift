import CercaCampusAPI
import CercaText

enum OfficeWords {
    static let title = Phrase(en: "Work queue", es: "Pendientes", pt: "Pendências")
    static let selfReports = Phrase(en: "Self-reports", es: "Reportes propios", pt: "Autorrelatos")
    static let unmatched = Phrase(
        en: "Results that match nobody", es: "Resultados sin persona", pt: "Resultados sem pessoa")
    static let cases = Phrase(en: "Cases to review", es: "Casos por revisar", pt: "Casos a revisar")
    static let contacts = Phrase(en: "Contacts to review", es: "Contactos por revisar", pt: "Contatos a revisar")
    static let unacknowledged = Phrase(
        en: "Notices not acknowledged", es: "Avisos sin confirmar", pt: "Avisos sem confirmação")
    static let calls = Phrase(en: "Calls to make", es: "Llamadas por hacer", pt: "Ligações a fazer")
    static let readOnly = Phrase(
        en: "To notify or dismiss contacts, use the health office's pages in a browser.",
        es: "Para avisar o descartar contactos, usa las páginas de la oficina de salud en un navegador.",
        pt: "Para avisar ou descartar contatos, use as páginas do serviço de saúde em um navegador.")
    static let noCases = Phrase(
        en: "No case has contacts to review.", es: "Ningún caso tiene contactos por revisar.",
        pt: "Nenhum caso tem contatos a revisar.")
    static let contactsOfCase = Phrase(en: "A case's contacts", es: "Contactos de un caso", pt: "Contatos de um caso")
    static let noContacts = Phrase(
        en: "This case has no contacts.", es: "Este caso no tiene contactos.", pt: "Este caso não tem contatos.")
    static let state = Phrase(en: "State", es: "Estado", pt: "Situação")
    static let lastExposure = Phrase(en: "Last exposure", es: "Última exposición", pt: "Última exposição")
    static let why = Phrase(en: "Why they are listed", es: "Por qué aparece", pt: "Por que aparece")
    static let byHand = Phrase(en: "Added by an officer", es: "Agregado por la oficina", pt: "Adicionado pelo serviço")

    static func summary(of entry: WorkQueue.Entry) -> Phrase {
        let (count, day) = (entry.contactsToReview, Phrase(day: entry.dayZero))
        return Phrase(
            en: "\(count) to review; day 0: \(day[.english])", es: "\(count) por revisar; día 0: \(day[.spanish])",
            pt: "\(count) a revisar; dia 0: \(day[.portuguese])")
    }

    static func name(of state: CaseContact.State) -> Phrase {
        switch state {
        case .pending: Phrase(en: "To review", es: "Por revisar", pt: "A revisar")
        case .notified: Phrase(en: "Notified", es: "Avisado", pt: "Avisado")
        case .dismissed: Phrase(en: "Dismissed", es: "Descartado", pt: "Descartado")
        case .released: Phrase(en: "Released", es: "Liberado", pt: "Liberado")
        }
    }

    static func evidence(_ kind: Reason.Kind) -> Phrase {
        switch kind {
        case .residence: Phrase(en: "Same residence", es: "Misma residencia", pt: "Mesma moradia")
        case .encounter: Phrase(en: "Meeting", es: "Encuentro", pt: "Encontro")
        case .room: Phrase(en: "Same room", es: "Misma sala", pt: "Mesma sala")
        case .lesson: Phrase(en: "Same class", es: "Misma clase", pt: "Mesma aula")
        }
    }

    static func reason(_ reason: Reason) -> Phrase {
        let together = reason.seconds > 0 ? Phrase(seconds: reason.seconds) : nil
        return Phrase(listing: [
            evidence(reason.kind), Phrase(verbatim: reason.place), Phrase(from: reason.first, to: reason.last),
            together,
            reason.metres.map { Phrase(metres: $0) }, reason.isEstimated ? StayWords.estimated : nil,
        ])
    }
}
