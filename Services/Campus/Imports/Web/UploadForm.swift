import CercaCampusAPI
import CercaPages
import CercaTables
import CercaText

/// The form that sends a file. Each option's hint is the flag that the import's messages call it by.
enum UploadForm {
    static func html(for kind: ImportKind, at path: String, showingOptions: Bool) -> HTML {
        let term: [HTML] = [
            Field("first-day", UploadWords.firstDay, hint: UploadWords.daysHint, isOptional: true).text(kind: .date),
            Field("last-day", UploadWords.lastDay, hint: UploadWords.daysHint, isOptional: true).text(kind: .date),
            Field("replace", UploadWords.earlier)
                .radios([("false", UploadWords.keep), ("true", UploadWords.replace)], selected: "false"),
        ]
        return .form(
            path, submit: UploadWords.preview, hasFile: true,
            Field("file", UploadWords.file, hint: UploadWords.fileHint).file(accept: ".csv,.tsv,.txt,.xlsx,.zip"),
            "\(kind.hasTerm ? term : [])",
            """
            <details class="field"\(if: showingOptions, " open")><summary>\(UploadWords.options)</summary>\
            \(options(for: kind))</details>
            """)
    }

    private static func options(for kind: ImportKind) -> [HTML] {
        let dates = select(
            "date-order", Phrase(en: "Dates are like", es: "Las fechas son como", pt: "As datas são como"),
            [("dmy", "31/12/2025"), ("mdy", "12/31/2025"), ("ymd", "25/12/31")])
        let monday = select(
            "monday", Phrase(en: "Monday's number", es: "Número del lunes", pt: "Número da segunda-feira"),
            ["0", "1", "2"].map { ($0, $0) })
        let zone = field(
            "utc-offset",
            Phrase(en: "Offset from UTC, as -03:00", es: "Diferencia con UTC, como -06:00", pt: "Fuso, como -03:00")
        ).text()
        let hasTimes = kind == .stays || kind == .encounters
        return [
            "\(if: kind != .people && kind != .rooms, dates)\(if: kind == .timetable, monday)\(if: hasTimes, zone)",
            select(
                "decimal-mark", Phrase(en: "Numbers are like", es: "Las cifras son como", pt: "Os valores são como"),
                [("point", "1,234.5"), ("comma", "1.234,5")]),
            select(
                "delimiter", Phrase(en: "Between cells", es: "Entre celdas", pt: "Entre as células"),
                [("comma", ","), ("semicolon", ";"), ("tab", "Tab"), ("pipe", "|")]),
            select(
                "encoding", Phrase(en: "Encoding", es: "Codificación", pt: "Codificação"),
                TextEncoding.allCases.map { ($0.rawValue, $0.rawValue) }),
            field(
                "sheet",
                Phrase(en: "Sheet, or file in a zip", es: "Hoja, o archivo del zip", pt: "Aba, ou arquivo do zip")
            )
            .text(),
        ]
    }

    private static func select(_ name: String, _ label: Phrase, _ choices: [(String, String)]) -> HTML {
        field(name, label).select([("", UploadWords.automatic)] + choices.map { ($0, Phrase(verbatim: $1)) })
    }

    private static func field(_ name: String, _ label: Phrase) -> Field {
        Field(name, label, hint: Phrase(verbatim: "--" + name), isOptional: true)
    }
}
