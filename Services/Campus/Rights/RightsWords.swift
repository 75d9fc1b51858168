import CercaText

enum RightsWords {
    static let consent = Phrase(
        en: "How your data is used", es: "Cómo se usan tus datos", pt: "Como seus dados são usados")
    static let purpose = Phrase(
        en: "The campus health office uses it only to find and warn people who were near someone ill.",
        es:
            "La oficina de salud del campus los usa solo para encontrar y avisar a quienes estuvieron cerca de alguien enfermo.",
        pt: "O serviço de saúde do campus os usa apenas para encontrar e avisar quem esteve perto de alguém doente.")
    static let agree = Phrase(en: "I agree", es: "Acepto", pt: "Aceito")
    static let notNow = Phrase(en: "Not now", es: "Ahora no", pt: "Agora não")
    static let withdraw = Phrase(
        en: "Withdraw my consent", es: "Retirar mi consentimiento", pt: "Retirar meu consentimento")
    static let agreed = Phrase(en: "You have agreed.", es: "Ya aceptaste.", pt: "Você já aceitou.")
    static let notAgreed = Phrase(
        en: "You have not agreed, so you cannot check in or report.",
        es: "No has aceptado, así que no puedes registrar visitas ni reportar.",
        pt: "Você não aceitou, por isso não pode registrar visitas nem relatar.")
    static let copy = Phrase(en: "Your copy", es: "Tu copia", pt: "Sua cópia")
    static let copyHolds = Phrase(
        en: "One file with your details, visits, meetings, classes, health history and notices.",
        es: "Un archivo con tus datos, visitas, encuentros, clases, historial de salud y avisos.",
        pt: "Um arquivo com seus dados, visitas, encontros, aulas, histórico de saúde e avisos.")
    static let download = Phrase(en: "Download a copy", es: "Descargar una copia", pt: "Baixar uma cópia")
    static let requests = Phrase(
        en: "At this person's request", es: "A petición de esta persona", pt: "A pedido desta pessoa")
    static let erasure = Phrase(en: "Erasure", es: "Borrado", pt: "Exclusão")
    static let erase = Phrase(en: "Erase the data", es: "Borrar los datos", pt: "Excluir os dados")
    static let erased = Phrase(en: "The data is erased", es: "Los datos se borraron", pt: "Os dados foram excluídos")
    static let account = Phrase(en: "Go to your account", es: "Ir a tu cuenta", pt: "Ir para sua conta")
    static let erasureRule = Phrase(
        en: "Erasure never ends an isolation or a quarantine. What one rests on is erased as soon as it is over.",
        es:
            "El borrado nunca termina un aislamiento ni una cuarentena. Los datos en que se basan se borran en cuanto terminan.",
        pt:
            "A exclusão nunca encerra um isolamento ou uma quarentena. Os dados em que se baseiam são excluídos assim que terminam."
    )
    static let waiting = Phrase(
        en:
            "Visits and meetings that no case needs are erased. The rest will be, once the time at home and its tracing are over.",
        es:
            "Se borraron las visitas y los encuentros que ningún caso necesita. El resto se borrará al terminar el tiempo en casa y su rastreo.",
        pt:
            "As visitas e os encontros de que nenhum caso precisa foram excluídos. O resto será, quando terminarem o tempo em casa e o rastreamento."
    )
    static let afterErasure = Phrase(
        en:
            "Your sign-in remains. If you use the campus pages again, or the university imports its lists again, your name returns with no history.",
        es:
            "Tu cuenta sigue activa. Si vuelves a usar estas páginas, o la universidad importa de nuevo sus listas, tu nombre regresa sin historial.",
        pt:
            "Sua conta continua ativa. Se você voltar a usar estas páginas, ou a universidade importar as listas de novo, seu nome volta sem histórico."
    )

    static func terms(days: Int, healthDays: Int) -> [Phrase] {
        [
            Phrase(
                en: "Your check-ins, meetings and symptom checks are kept for \(days) days.",
                es: "Tus visitas, encuentros y revisiones de síntomas se guardan \(days) días.",
                pt: "Suas visitas, encontros e registros de sintomas são guardados por \(days) dias."),
            Phrase(
                en: "Test results and illnesses are kept for \(healthDays) days after they are over.",
                es: "Los resultados y las enfermedades se guardan \(healthDays) días después de terminar.",
                pt: "Os resultados e as doenças são guardados por \(healthDays) dias depois de terminarem."),
            Phrase(
                en:
                    "Only the health office sees them, and each look is recorded. Door staff see only whether you may enter.",
                es:
                    "Solo los ve la oficina de salud, y cada consulta queda registrada. El personal de acceso solo ve si puedes entrar.",
                pt:
                    "Só o serviço de saúde os vê, e cada consulta fica registrada. A portaria vê apenas se você pode entrar."
            ),
            Phrase(
                en: "If you fall ill, those who are warned are never told that it was you.",
                es: "Si te enfermas, a quienes reciben un aviso nunca se les dice que fuiste tú.",
                pt: "Se você adoecer, quem for avisado nunca será informado de que foi você."),
            Phrase(
                en:
                    "Even without your consent, the university may warn you from its own lists of classes, residences and lab results.",
                es:
                    "Aun sin tu consentimiento, la universidad puede avisarte a partir de sus listas de clases, residencias y resultados.",
                pt:
                    "Mesmo sem seu consentimento, a universidade pode avisar você com base nas listas de aulas, moradias e resultados."
            ),
            Phrase(
                en: "At any time you can withdraw, take a copy or ask for erasure, under My data.",
                es: "Cuando quieras puedes retirarte, obtener una copia o pedir el borrado, en Mis datos.",
                pt: "A qualquer momento você pode desistir, obter uma cópia ou pedir a exclusão, em Meus dados."),
        ]
    }
}
