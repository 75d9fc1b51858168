import CercaCampusAPI
import CercaText

enum ContactWords {
    static let lead = Phrase(
        en:
            "Nobody is told or kept home until you notify them. A shared room or timetable is weaker evidence than a known distance.",
        es:
            "Nadie recibe aviso ni se queda en casa hasta que le avises. Compartir sala u horario prueba menos que una distancia conocida.",
        pt:
            "Ninguém é avisado nem fica em casa até você avisar. Sala ou horário em comum prova menos que uma distância conhecida."
    )
    static let empty = Phrase(
        en:
            "No contacts have been found. They appear once a case is accepted; on a case's list you can add one by hand.",
        es:
            "No se han hallado contactos. Aparecen al aceptar un caso; en la lista de un caso puedes agregar uno a mano.",
        pt:
            "Nenhum contato encontrado. Eles aparecem quando um caso é aceito; na lista de um caso você pode adicionar um à mão."
    )
    static let noMatch = Phrase(
        en: "No contact matches. Change the filters.", es: "Ningún contacto coincide. Cambia los filtros.",
        pt: "Nenhum contato corresponde. Mude os filtros.")
    static let any = Phrase(en: "Any", es: "Cualquiera", pt: "Qualquer")
    static let filter = Phrase(en: "Filter", es: "Filtrar", pt: "Filtrar")
    static let state = Phrase(en: "State", es: "Estado", pt: "Situação")
    static let evidence = Phrase(en: "Strongest evidence", es: "Indicio más fuerte", pt: "Indício mais forte")
    static let source = Phrase(en: "Case", es: "Caso", pt: "Caso")
    static let why = Phrase(en: "Why", es: "Por qué", pt: "Por quê")
    static let lastExposure = Phrase(en: "Last exposure", es: "Última exposición", pt: "Última exposição")
    static let phone = Phrase(en: "Phone", es: "Teléfono", pt: "Telefone")
    static let note = Phrase(en: "Note", es: "Nota", pt: "Nota")
    static let reason = Phrase(en: "Reason", es: "Motivo", pt: "Motivo")
    static let guest = Phrase(en: "Guest", es: "Invitado", pt: "Convidado")
    static let until = Phrase(en: "until", es: "hasta el", pt: "até")
    static let deleted = Phrase(en: "Record deleted", es: "Registro eliminado", pt: "Registro excluído")
    static let noEvidence = Phrase(en: "Nothing on record now", es: "Ya no hay registros", pt: "Não há mais registros")
    static let unacknowledged = Phrase(en: "Not acknowledged", es: "Sin confirmar", pt: "Sem confirmação")
    static let inDoubt = Phrase(
        en: "Records changed since the notice", es: "Registros cambiados tras el aviso",
        pt: "Registros alterados após o aviso")
    static let export = Phrase(en: "Download as CSV", es: "Descargar en CSV", pt: "Baixar em CSV")
    static let notify = Phrase(en: "Notify", es: "Avisar", pt: "Avisar")
    static let officeOnly = Phrase(
        en: "Only the health office reads it.", es: "Solo lo lee la oficina de salud.", pt: "Só o serviço de saúde lê.")
    static let appliesToNone = Phrase(
        en: "This applies to none of the chosen contacts. Go back and choose others.",
        es: "Esto no aplica a ninguno de los contactos elegidos. Regresa y elige otros.",
        pt: "Isto não se aplica a nenhum dos contatos escolhidos. Volte e escolha outros.")
    static let noneChosen = Phrase(
        en: "No contact is chosen. Go back and choose some (ids), or all that match (all).",
        es: "No elegiste ningún contacto. Regresa y elige algunos (ids) o todos los que coinciden (all).",
        pt: "Nenhum contato foi escolhido. Volte e escolha alguns (ids) ou todos os que correspondem (all).")
    static let tooManyChosen = Phrase(
        en: "Choose at most \(Contacts.idLimit), or all that match.",
        es: "Elige \(Contacts.idLimit) como máximo, o todos los que coinciden.",
        pt: "Escolha no máximo \(Contacts.idLimit), ou todos os que correspondem.")
    static let notAnID = Phrase(
        en: "Give a whole number.", es: "Indica un número entero.", pt: "Informe um número inteiro.")

    static func title(ofCase id: Int) -> Phrase {
        Phrase(en: "Contacts of case \(id)", es: "Contactos del caso \(id)", pt: "Contatos do caso \(id)")
    }

    static func all(_ count: Int) -> Phrase {
        Phrase(
            en: "All that match, on every page (\(count))",
            es: "Todos los que coinciden, en todas las páginas (\(count))",
            pt: "Todos os que correspondem, em todas as páginas (\(count))")
    }

    static func applies(to count: Int) -> Phrase {
        Phrase(
            en: "Contacts that this applies to: \(count).", es: "Contactos a los que aplica: \(count).",
            pt: "Contatos a que isto se aplica: \(count).")
    }

    static func changed(_ count: Int) -> Phrase {
        Phrase(
            en: "Contacts changed: \(count).", es: "Contactos cambiados: \(count).", pt: "Contatos alterados: \(count)."
        )
    }

    static func title(of state: CaseContact.State) -> Phrase {
        switch state {
        case .pending: Phrase(en: "To review", es: "Por revisar", pt: "A revisar")
        case .notified: Phrase(en: "Notified", es: "Avisado", pt: "Avisado")
        case .dismissed: Phrase(en: "Dismissed", es: "Descartado", pt: "Descartado")
        case .released: Phrase(en: "Released", es: "Liberado", pt: "Liberado")
        }
    }

    static func title(of advice: CaseContact.Advice) -> Phrase {
        switch advice {
        case .stayHome: Phrase(en: "Stay home", es: "Quedarse en casa", pt: "Ficar em casa")
        case .watch: Phrase(en: "Only watch for symptoms", es: "Solo vigilar síntomas", pt: "Só observar sintomas")
        }
    }

    static func title(of kind: Reason.Kind) -> Phrase {
        switch kind {
        case .residence: Phrase(en: "Residence", es: "Vivienda", pt: "Moradia")
        case .encounter: Phrase(en: "Meeting", es: "Encuentro", pt: "Encontro")
        case .room: Phrase(en: "Room", es: "Sala", pt: "Sala")
        case .lesson: Phrase(en: "Timetable", es: "Horario", pt: "Horário")
        }
    }

    static func title(of answer: HealthNotice.Answer?) -> Phrase {
        switch answer {
        case nil: unacknowledged
        case .app: Phrase(en: "Acknowledged in the app", es: "Confirmó en la app", pt: "Confirmou no app")
        case .link: Phrase(en: "Acknowledged by mail", es: "Confirmó por correo", pt: "Confirmou por e-mail")
        case .phone: CallWords.title(of: .reached)
        case .unreachable: Phrase(en: "Could not be reached", es: "No se le localizó", pt: "Não foi possível localizar")
        }
    }

    static func title(of decision: Contacts.Decision) -> Phrase {
        switch decision {
        case .dismiss: Phrase(en: "Dismiss", es: "Descartar", pt: "Descartar")
        case .restore: Phrase(en: "Review again", es: "Revisar de nuevo", pt: "Revisar de novo")
        case .release: Phrase(en: "Release", es: "Liberar", pt: "Liberar")
        }
    }

    static func explanation(of decision: Contacts.Decision) -> Phrase {
        switch decision {
        case .dismiss:
            Phrase(
                en: "Takes contacts out of review without telling them. New evidence brings them back.",
                es: "Saca contactos de la revisión sin avisarles. Un indicio nuevo los trae de vuelta.",
                pt: "Tira contatos da revisão sem avisá-los. Um indício novo os traz de volta.")
        case .restore:
            Phrase(
                en:
                    "Sends back to review contacts whom an officer dismissed, released or asked only to watch for symptoms.",
                es: "Devuelve a revisión a quienes la oficina descartó, liberó o pidió solo vigilar síntomas.",
                pt: "Devolve à revisão quem o serviço descartou, liberou ou orientou só a observar sintomas.")
        case .release:
            Phrase(
                en:
                    "Lifts what notified contacts were asked to do, and tells them. Another case may still keep them home.",
                es:
                    "Retira lo que se pidió a contactos ya avisados, y se lo dice. Otro caso puede mantenerlos en casa.",
                pt: "Retira o que foi pedido a contatos já avisados, e os informa. Outro caso pode mantê-los em casa.")
        }
    }
}
