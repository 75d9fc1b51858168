import CercaPages
import CercaText

/// The form that brings files to the map. Each option's hint is the flag that the import's messages call it by.
enum UploadForm {
    static var html: HTML {
        let parts = MapStore.Part.allCases.map { ($0.rawValue, UploadWords.title(of: $0)) }
        let status: HTML = """
            <noscript><p class="muted">\(UploadWords.withoutScript)</p></noscript>\
            <div id="sending" data-limit="\(MapLimits.transfer)" data-piece="\(Uploads.pieceBytes)" \
            data-too-large="\(UploadWords.tooLarge)" data-failed="\(UploadWords.incomplete)">\
            <progress aria-label="\(UploadWords.sending)" hidden></progress><p class="mistake" role="alert"></p></div>
            """
        return .form(
            UploadPages.path, submit: UploadWords.upload, hasFile: true,
            Field("part", UploadWords.part).radios(parts, selected: MapStore.Part.cases.rawValue),
            Field("file", UploadWords.file).file(accept: ".csv,.tsv,.txt,.xlsx,.zip,.geojson,.json"),
            checkbox("dry-run", UploadWords.dryRun),
            #"<details class="map-options"><summary>\#(UploadWords.options)</summary>\#(options)</details>"#, status)
    }

    private static var options: [HTML] {
        let new = Phrase(en: "Each day's new cases", es: "Casos nuevos de cada día", pt: "Casos novos de cada dia")
        let cumulative = Phrase(en: "Running totals", es: "Totales acumulados", pt: "Totais acumulados")
        let repeats = Phrase(
            en: "Add up rows with the same area and day (--add-repeats)",
            es: "Sumar las filas con la misma zona y día (--add-repeats)",
            pt: "Somar as linhas com a mesma área e dia (--add-repeats)")
        return [
            select("level", MapWords.areas, AreaLevel.allCases.map { ($0.rawValue, $0.title(isMexican: true)) }),
            select("kind", MapWords.cases, CaseKind.allCases.map { ($0.rawValue, $0.title) }),
            select(
                "counts", Phrase(en: "The numbers are", es: "Los números son", pt: "Os números são"),
                [("new", new), ("cumulative", cumulative)]),
            select(
                "date-order", Phrase(en: "Dates are like", es: "Las fechas son como", pt: "As datas são como"),
                [("dmy", "31/12/2025"), ("mdy", "12/31/2025"), ("ymd", "25/12/31")].map { ($0, Phrase(verbatim: $1)) }),
            select(
                "decimal-mark", Phrase(en: "Numbers are like", es: "Las cifras son como", pt: "Os valores são como"),
                [("point", "1,234.5"), ("comma", "1.234,5")].map { ($0, Phrase(verbatim: $1)) }),
            text(
                "sheet",
                Phrase(en: "Sheet, or file in a zip", es: "Hoja, o archivo del zip", pt: "Aba, ou arquivo do zip")),
            text(
                "max-rejected",
                Phrase(
                    en: "Unreadable rows to allow", es: "Filas ilegibles permitidas", pt: "Linhas ilegíveis permitidas")
            ),
            text("label", Phrase(en: "Population's source", es: "Fuente de la población", pt: "Fonte da população")),
            text(
                "id-property",
                Phrase(en: "Property with the code", es: "Propiedad con la clave", pt: "Propriedade com o código")),
            text(
                "name-property",
                Phrase(en: "Property with the name", es: "Propiedad con el nombre", pt: "Propriedade com o nome")),
            text(
                "parent-property",
                Phrase(en: "Property with the state", es: "Propiedad con el estado", pt: "Propriedade com o estado")),
            checkbox("add-repeats", repeats),
        ]
    }

    private static func select(_ name: String, _ label: Phrase, _ choices: Field.Choices) -> HTML {
        field(name, label).select([("", UploadWords.automatic)] + choices)
    }

    private static func text(_ name: String, _ label: Phrase) -> HTML { field(name, label).text() }

    private static func field(_ name: String, _ label: Phrase) -> Field {
        Field(name, label, hint: Phrase(verbatim: "--" + name), isOptional: true)
    }

    private static func checkbox(_ name: String, _ label: Phrase) -> HTML {
        #"<label class="choice"><input type="checkbox" name="\#(name)"> \#(label)</label>"#
    }
}
