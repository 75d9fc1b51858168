import CercaText

enum GroupWords {
    static let classes = Phrase(en: "Classes", es: "Clases", pt: "Aulas")
    static let days = Phrase(en: "Days", es: "Vigencia", pt: "Período")
    static let when = Phrase(en: "When", es: "Cuándo", pt: "Quando")
    static let room = Phrase(en: "Room", es: "Sala", pt: "Sala")
    static let remove = Phrase(en: "Remove", es: "Quitar", pt: "Remover")
    static let removeAll = Phrase(en: "Remove all of it", es: "Quitar todo", pt: "Remover tudo")
    static let warning = Phrase(
        en: "Remove it? Whoever is a contact only through this stops being one, and is released.",
        es: "¿Quitarlo? Quien sea contacto solo por esto dejará de serlo y quedará libre.",
        pt: "Remover? Quem for contato só por isto deixará de sê-lo e será liberado.")
    static let empty = Phrase(
        en: "There are none yet. Import a file to add them.", es: "Aún no hay. Importa un archivo para agregar.",
        pt: "Ainda não há. Importe um arquivo para incluir.")
    static let weekdays = Phrase(
        en: "Mon Tue Wed Thu Fri Sat Sun", es: "lun mar mié jue vie sáb dom", pt: "seg ter qua qui sex sáb dom")

    static func title(of kind: GroupKind) -> Phrase {
        kind == .courses ? Phrase(en: "Courses", es: "Cursos", pt: "Turmas") : ImportWords.title(of: .residences)
    }

    static func lead(of kind: GroupKind) -> Phrase {
        switch kind {
        case .courses:
            Phrase(
                en: "People in a course are presumed to be at its classes.",
                es: "Se presume que las personas de un curso asisten a sus clases.",
                pt: "Presume-se que as pessoas de uma turma vão às suas aulas.")
        case .residences:
            Phrase(
                en: "People in one residence are presumed to live together.",
                es: "Se presume que las personas de una residencia viven juntas.",
                pt: "Presume-se que as pessoas de uma moradia vivem juntas.")
        }
    }

    static func removed(_ rows: Int) -> Phrase {
        Phrase(
            en: "Removed from a course or residence (rows: \(rows))",
            es: "Quitó datos de un curso o residencia (filas: \(rows))",
            pt: "Removeu dados de uma turma ou moradia (linhas: \(rows))")
    }
}
