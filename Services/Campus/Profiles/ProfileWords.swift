import CercaCampusAPI
import CercaText

enum ProfileWords {
    static let lead = Phrase(
        en: "New cases follow the profile in use. The COVID-19 profiles are past guidance: check them against today's.",
        es: "Los casos nuevos siguen el perfil en uso. Los de COVID-19 son guías pasadas: compáralos con las de hoy.",
        pt: "Os casos novos seguem o perfil em uso. Os de COVID-19 são orientações antigas: compare-os com as de hoje.")
    static let add = Phrase(en: "Add a profile", es: "Agregar un perfil", pt: "Adicionar um perfil")
    static let edit = Phrase(en: "Edit", es: "Editar", pt: "Editar")
    static let copy = Phrase(en: "Make a copy", es: "Hacer una copia", pt: "Fazer uma cópia")
    static let use = Phrase(en: "Use for new cases", es: "Usar en casos nuevos", pt: "Usar em casos novos")
    static let inUse = Phrase(en: "In use", es: "En uso", pt: "Em uso")
    static let editEffect = Phrase(
        en: """
            Saving works out the dates and contacts of this profile's cases again. It can release people, or send them \
            back home, and notified contacts are told at once. To change only new cases, copy the profile and use the copy.
            """,
        es: """
            Al guardar se recalculan las fechas y los contactos de los casos de este perfil. Eso puede liberar a personas \
            o devolverlas a casa, y los contactos avisados lo saben de inmediato. Para cambiar solo los casos nuevos, \
            copia el perfil y usa la copia.
            """,
        pt: """
            Ao salvar, as datas e os contatos dos casos deste perfil são recalculados. Isso pode liberar pessoas ou \
            mandá-las de volta para casa, e os contatos avisados ficam sabendo na hora. Para mudar só os casos novos, \
            copie o perfil e use a cópia.
            """)
    static let disease = Phrase(en: "Disease", es: "Enfermedad", pt: "Doença")
    static let diseaseHint = Phrase(
        en: "Write it the same in every profile of one disease, so that a repeated positive stays one case.",
        es: "Escríbela igual en todos sus perfiles, para que un positivo repetido siga siendo un solo caso.",
        pt: "Escreva igual em todos os seus perfis, para que um positivo repetido continue sendo um só caso.")
    static let source = Phrase(en: "Source", es: "Fuente", pt: "Fonte")
    static let sourceDate = Phrase(en: "Date of the source", es: "Fecha de la fuente", pt: "Data da fonte")
    static let languages = Phrase(
        en: "Write one text for everyone, or three as: English | Español | Português",
        es: "Escribe un texto para todos, o tres así: English | Español | Português",
        pt: "Escreva um texto para todos, ou três assim: English | Español | Português")
    static let rules = Phrase(en: "Contacts and days", es: "Contactos y días", pt: "Contatos e dias")
    static let texts = Phrase(en: "What members read", es: "Lo que lee la comunidad", pt: "O que a comunidade lê")
    static let metres = Phrase(en: "Within metres", es: "Distancia en metros", pt: "Distância em metros")
    static let minutes = Phrase(en: "Minutes together", es: "Minutos juntos", pt: "Minutos juntos")
    static let counting = Phrase(en: "Minutes add up", es: "Los minutos se suman", pt: "Os minutos se somam")
    static let linger = Phrase(
        en: "Minutes a room stays risky", es: "Minutos de riesgo en la sala al salir",
        pt: "Minutos de risco na sala após sair")
    static let before = Phrase(
        en: "Infectious days before day 0", es: "Días de contagio antes del día 0",
        pt: "Dias de contágio antes do dia 0")
    static let after = Phrase(
        en: "Infectious days after day 0", es: "Días de contagio tras el día 0", pt: "Dias de contágio após o dia 0")
    static let isolation = Phrase(
        en: "Days of isolation after day 0", es: "Días de aislamiento tras el día 0",
        pt: "Dias de isolamento após o dia 0")
    static let quarantine = Phrase(
        en: "Days of quarantine after exposure", es: "Días de cuarentena tras la exposición",
        pt: "Dias de quarentena após a exposição")
    static let reinfection = Phrase(
        en: "Days until a positive is a new case", es: "Días para que un positivo sea otro caso",
        pt: "Dias para um positivo ser outro caso")
    static let whatCounts = Phrase(en: "What counts", es: "Qué cuenta", pt: "O que conta")
    static let rooms = Phrase(
        en: "Shared rooms count", es: "Cuentan las salas compartidas", pt: "Salas em comum contam")
    static let classes = Phrase(
        en: "Classmates count", es: "Cuentan los compañeros de clase", pt: "Colegas de turma contam")
    static let housemates = Phrase(en: "Housemates count", es: "Cuentan los convivientes", pt: "Quem mora junto conta")
    static let endsAtIsolation = Phrase(
        en: "Tracing stops at isolation", es: "El rastreo termina al aislarse", pt: "O rastreio termina no isolamento")
    static let oneALine = Phrase(en: "One on each line.", es: "Uno por línea.", pt: "Um por linha.")
    static let isolationAdvice = Phrase(
        en: "Advice in isolation", es: "Consejos en aislamiento", pt: "Orientação no isolamento")
    static let quarantineAdvice = Phrase(
        en: "Advice in quarantine", es: "Consejos en cuarentena", pt: "Orientação na quarentena")

    static func title(_ counting: ContactRule.Counting) -> Phrase {
        switch counting {
        case .inAll: Phrase(en: "In all", es: "En total", pt: "No total")
        case .any24Hours: Phrase(en: "In any 24 hours", es: "En 24 horas cualesquiera", pt: "Em quaisquer 24 horas")
        case .calendarDay: Phrase(en: "In one calendar day", es: "En un mismo día", pt: "Em um mesmo dia")
        case .unbroken: Phrase(en: "Only if unbroken", es: "Solo si son seguidos", pt: "Só se forem seguidos")
        }
    }
}
