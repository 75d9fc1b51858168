import CercaCampusAPI
import CercaText

extension ImportWords {
    static func title(of kind: ImportKind) -> Phrase {
        switch kind {
        case .people: Phrase(en: "People", es: "Personas", pt: "Pessoas")
        case .rooms: Phrase(en: "Rooms", es: "Salas", pt: "Salas")
        case .timetable: Phrase(en: "Timetable", es: "Horarios", pt: "Horários")
        case .enrolments: Phrase(en: "Enrolments", es: "Inscripciones", pt: "Matrículas em turmas")
        case .residences: Phrase(en: "Residences", es: "Residencias", pt: "Moradias")
        case .stays: Phrase(en: "Stays in rooms", es: "Estancias en salas", pt: "Presenças em salas")
        case .encounters: Phrase(en: "Encounters", es: "Encuentros", pt: "Encontros")
        case .results: Phrase(en: "Laboratory results", es: "Resultados de laboratorio", pt: "Resultados de exames")
        }
    }

    static func purpose(of kind: ImportKind) -> Phrase {
        switch kind {
        case .people:
            Phrase(
                en: "Add or update people. Import these first.", es: "Agrega o actualiza personas. Empieza por aquí.",
                pt: "Inclua ou atualize pessoas. Comece por aqui.")
        case .rooms:
            Phrase(
                en: "Add or update rooms, with their capacity and hours.",
                es: "Agrega o actualiza salas, con su aforo y horario.",
                pt: "Inclua ou atualize salas, com capacidade e horário.")
        case .timetable:
            Phrase(
                en: "Say when and where each course meets.", es: "Indica cuándo y dónde se imparte cada curso.",
                pt: "Informe quando e onde cada turma tem aula.")
        case .enrolments:
            Phrase(
                en: "Say who takes or teaches each course.", es: "Indica quién toma o imparte cada curso.",
                pt: "Informe quem cursa ou leciona cada turma.")
        case .residences:
            Phrase(
                en: "Say who lives with whom.", es: "Indica quién vive con quién.", pt: "Informe quem mora com quem.")
        case .stays:
            Phrase(
                en: "Add visits to rooms, from a door's log or an attendance list.",
                es: "Agrega visitas a salas, de un registro de acceso o una lista de asistencia.",
                pt: "Inclua visitas a salas, de uma catraca ou lista de presença.")
        case .encounters:
            Phrase(
                en: "Add meetings between two people.", es: "Agrega encuentros entre dos personas.",
                pt: "Inclua encontros entre duas pessoas.")
        case .results:
            Phrase(
                en: "Record test results. A positive one opens a case.",
                es: "Registra resultados de pruebas. Uno positivo abre un caso.",
                pt: "Registre resultados de exames. Um positivo abre um caso.")
        }
    }

    static func columns(of kind: ImportKind) -> Phrase {
        let (needed, optional) = columnNames(of: kind)
        let (first, second) = (
            Phrase(en: "Columns", es: "Columnas", pt: "Colunas"),
            Phrase(en: "Optional", es: "Opcionales", pt: "Opcionais")
        )
        return Phrase { "\(first[$0]): \(needed[$0]). \(second[$0]): \(optional[$0])." }
    }

    private static func columnNames(of kind: ImportKind) -> (needed: Phrase, optional: Phrase) {
        let days = Phrase(en: "first day, last day", es: "primer día, último día", pt: "primeiro dia, último dia")
        func withDays(_ others: Phrase) -> Phrase { Phrase { "\(others[$0]), \(days[$0])" } }
        switch kind {
        case .people:
            return (
                Phrase(
                    en: "name, and at least one of id, mail and CAS id",
                    es: "nombre, y al menos una de matrícula, correo y usuario",
                    pt: "nome, e ao menos uma entre matrícula, e-mail e login"),
                Phrase(en: "phone, unit", es: "teléfono, unidad", pt: "telefone, unidade")
            )
        case .rooms:
            return (
                Phrase(en: "code", es: "clave", pt: "código"),
                Phrase(
                    en: "name, building, capacity, opens, closes, stay minutes",
                    es: "nombre, edificio, aforo, abre, cierra, minutos",
                    pt: "nome, prédio, capacidade, abertura, fechamento, minutos")
            )
        case .timetable:
            return (
                Phrase(
                    en: "course, weekday, start, end", es: "materia, días, inicio, fin",
                    pt: "disciplina, dias, início, fim"),
                withDays(Phrase(en: "section, room", es: "grupo, salón", pt: "turma, sala"))
            )
        case .enrolments:
            return (
                Phrase(en: "person, course", es: "matrícula, materia", pt: "matrícula, disciplina"),
                withDays(Phrase(en: "section", es: "grupo", pt: "turma"))
            )
        case .residences:
            return (
                Phrase(en: "person, residence", es: "matrícula, residencia", pt: "matrícula, moradia"),
                withDays(Phrase(en: "flat", es: "habitación", pt: "apartamento"))
            )
        case .stays:
            return (
                Phrase(en: "person, room, start", es: "matrícula, sala, entrada", pt: "matrícula, sala, entrada"),
                Phrase(en: "date, end or minutes", es: "fecha, salida o minutos", pt: "data, saída ou minutos")
            )
        case .encounters:
            return (
                Phrase(
                    en: "time, person_a, person_b", es: "fecha y hora, persona a, persona b",
                    pt: "data e hora, pessoa a, pessoa b"),
                Phrase(en: "metres, minutes (5)", es: "metros, minutos (5)", pt: "metros, minutos (5)")
            )
        case .results:
            return (
                Phrase(
                    en: "person, sample date, result", es: "matrícula, fecha de toma, resultado",
                    pt: "matrícula, data da coleta, resultado"),
                Phrase(
                    en: "name, sample id, test, onset, profile",
                    es: "nombre, folio, prueba, inicio de síntomas, perfil",
                    pt: "nome, amostra, exame, início dos sintomas, perfil")
            )
        }
    }
}
