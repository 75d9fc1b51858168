import CercaBase
import CercaCampusAPI
import CercaTables
import CercaText

/// A few invented rows of each kind, which fit together.
enum ExampleFile {
    static func bytes(of kind: ImportKind, in language: Language, today: UTCDay) -> [UInt8] {
        var table = CSVWriter(header: Headers.list(header(of: kind)[language]))
        for row in rows(of: kind, in: language, today: today) { table.add(row.map(CSVWriter.Cell.text)) }
        return table.bytes
    }

    private static func header(of kind: ImportKind) -> Phrase {
        switch kind {
        case .people:
            Phrase(
                en: "id, name, mail, CAS id, phone, unit", es: "matrícula, nombre, correo, usuario, teléfono, unidad",
                pt: "matrícula, nome, e-mail, login, telefone, unidade")
        case .rooms:
            Phrase(
                en: "code, name, building, capacity, opens, closes, stay minutes",
                es: "clave, nombre, edificio, aforo, abre, cierra, minutos",
                pt: "código, nome, prédio, capacidade, abertura, fechamento, minutos")
        case .timetable:
            Phrase(
                en: "course, section, room, weekday, start, end, first day, last day",
                es: "materia, grupo, salón, días, inicio, fin, primer día, último día",
                pt: "disciplina, turma, sala, dias, início, fim, primeiro dia, último dia")
        case .enrolments:
            Phrase(en: "person, course, section", es: "matrícula, materia, grupo", pt: "matrícula, disciplina, turma")
        case .residences:
            Phrase(
                en: "person, residence, flat", es: "matrícula, residencia, habitación",
                pt: "matrícula, moradia, apartamento")
        case .stays:
            Phrase(
                en: "person, room, date, start, end", es: "matrícula, sala, fecha, entrada, salida",
                pt: "matrícula, sala, data, entrada, saída")
        case .encounters:
            Phrase(
                en: "time, person_a, person_b, metres, minutes",
                es: "fecha y hora, persona a, persona b, metros, minutos",
                pt: "data e hora, pessoa a, pessoa b, metros, minutos")
        case .results:
            Phrase(
                en: "person, name, sample id, sample date, test, result, onset",
                es: "matrícula, nombre, folio, fecha de toma, prueba, resultado, inicio de síntomas",
                pt: "matrícula, nome, amostra, data da coleta, exame, resultado, início dos sintomas")
        }
    }

    private static func rows(of kind: ImportKind, in language: Language, today: UTCDay) -> [[String]] {
        let (first, last, day) = (
            "\(today.advanced(by: -30))", "\(today.advanced(by: 90))", "\(today.advanced(by: -1))"
        )
        let (ana, bruno, carla) = ("EX001", "EX002", "EX003")
        switch kind {
        case .people:
            return [
                [ana, "Ana Exemplo", "ana@example.org", "ana.exemplo", "555 0101", "CTC"],
                [bruno, "Bruno Ejemplo", "bruno@example.org", "bruno.ejemplo", "555 0102", "CTC"],
                [carla, "Carla Example", "carla@example.org", "", "", "CCS"],
            ]
        case .rooms:
            return [
                ["EX-101", "Galileo", "A", "40", "07:00", "22:00", "120"], ["EX-102", "Curie", "A", "24", "", "", ""],
            ]
        case .timetable:
            let days = Phrase(en: "Mon, Wed", es: "lun, mié", pt: "seg, qua")[language]
            let friday = Phrase(en: "Fri", es: "vie", pt: "sex")[language]
            return [
                ["EXA100", "A", "EX-101", days, "08:20", "10:00", first, last],
                ["EXA200", "B", "EX-102", friday, "18:30", "22:00", first, last],
            ]
        case .enrolments: return [[ana, "EXA100", "A"], [bruno, "EXA100", "A"], [carla, "EXA200", "B"]]
        case .residences: return [[ana, "Example", "12"], [carla, "Example", "12"]]
        case .stays: return [[ana, "EX-101", day, "14:00", "15:30"], [bruno, "EX-101", day, "14:45", ""]]
        case .encounters: return [["\(day) 12:10", ana, bruno, "1", "20"], ["\(day) 17:00", bruno, carla, "", ""]]
        case .results:
            let readings = Phrase(en: "positive, negative", es: "positivo, negativo", pt: "detectável, não detectável")
            let words = Headers.list(readings[language])
            return [
                [ana, "Ana Exemplo", "S-0001", day, "RT-PCR", words[0], "\(today.advanced(by: -2))"],
                [bruno, "Bruno Ejemplo", "S-0002", day, "RT-PCR", words[1], ""],
            ]
        }
    }
}
