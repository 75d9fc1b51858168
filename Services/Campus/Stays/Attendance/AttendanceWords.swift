import CercaText

/// What the health office reads about who was where.
enum AttendanceWords {
    static let lead = Phrase(
        en: "Choose a room to see who was in it. Each look is recorded in the audit trail.",
        es: "Elige una sala para ver quién estuvo. Cada consulta queda en la bitácora.",
        pt: "Escolha uma sala para ver quem esteve nela. Cada consulta fica na auditoria.")
    static let from = Phrase(en: "From", es: "Desde", pt: "De")
    static let to = Phrase(en: "To", es: "Hasta", pt: "Até")
    static let show = Phrase(en: "Show", es: "Mostrar", pt: "Mostrar")
    static let download = Phrase(en: "Download as CSV", es: "Descargar en CSV", pt: "Baixar em CSV")
    static let nobody = Phrase(
        en: "Nobody checked in on these days. Try other days.",
        es: "Nadie se registró en estos días. Prueba con otros.", pt: "Ninguém se registrou nestes dias. Tente outros.")
    static let guest = Phrase(en: "Guest", es: "Acompañante", pt: "Acompanhante")
    static let record = Phrase(en: "Health record", es: "Expediente", pt: "Prontuário")
    static let noStays = Phrase(
        en: "No visits are recorded. Ask them where they have been.",
        es: "No hay visitas registradas. Pregúntale dónde ha estado.",
        pt: "Não há visitas registradas. Pergunte onde a pessoa esteve.")
    static let noEncounters = Phrase(
        en: "No meetings are recorded. Ask them whom they have met.",
        es: "No hay encuentros registrados. Pregúntale con quién ha estado.",
        pt: "Não há encontros registrados. Pergunte com quem a pessoa esteve.")
    static let source = Phrase(en: "Recorded by", es: "Registrado por", pt: "Registrado por")
    static let imported = Phrase(en: "An import", es: "Una importación", pt: "Uma importação")
    static let scanned = Phrase(en: "by code", es: "con código", pt: "por código")
    static let written = Phrase(en: "by hand", es: "a mano", pt: "à mão")
    static let unknown = Phrase(en: "Not in the directory", es: "No está en el directorio", pt: "Não está no cadastro")
    static let backwards = Phrase(
        en: "The last day must not be before the first.", es: "El último día no puede ser anterior al primero.",
        pt: "O último dia não pode ser anterior ao primeiro.")
    static let tooMany = Phrase(
        en: "That is more than the limit of 100,000 visits. Choose fewer days.",
        es: "Eso supera el límite de 100,000 visitas. Elige menos días.",
        pt: "Isso passa do limite de 100.000 visitas. Escolha menos dias.")
    static let didRead = Phrase(
        en: "Read a room's attendance", es: "Consultó la asistencia de una sala", pt: "Consultou a presença em uma sala"
    )
    static let didExport = Phrase(
        en: "Exported a room's attendance", es: "Exportó la asistencia de una sala",
        pt: "Exportou a presença em uma sala")
    static let didReadVisits = Phrase(
        en: "Read someone's visits and meetings", es: "Consultó las visitas y encuentros de alguien",
        pt: "Consultou as visitas e os encontros de alguém")
}
