import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText

/// The parts of a form for Markdown: the box with its preview, and the guard against saving over someone else.
enum Editor {
    static let previewPath = "/admin/site/preview"
    /// Three languages at the limit, with every character at its longest when percent-encoded.
    static let bodyLimit = 1 << 20

    private static let title = Phrase(en: "Preview", es: "Vista previa", pt: "Prévia")
    private static let hint = Phrase(
        en: "Markdown: **bold**, [link](https://…), # heading, - list, and tables.",
        es: "Markdown: **negritas**, [enlace](https://…), # título, - lista y tablas.",
        pt: "Markdown: **negrito**, [link](https://…), # título, - lista e tabelas.")

    /// It comes before the button that saves, so Enter in a field previews, and never publishes.
    static let previewButton: HTML =
        #"<button class="quiet" name="preview" value="1" formnovalidate>\#(title)</button> "#

    static func wantsPreview(_ form: Form) -> Bool { form["preview"] != nil }

    /// What the page's script calls as the editor types.
    static func livePreview(_ visit: Visit) async throws -> String {
        try await preview(of: visit.form["text"] ?? "").rendered(in: HTML.Context(language: visit.language))
    }

    /// The text as readers would see it, or why it cannot be saved.
    private static func preview(of source: String) async throws -> HTML {
        do {
            return source.isEmpty ? "" : try await HTML(trusted: Prose(source, field: "text").rendered.html)
        } catch let mistake as Mistake {
            return .notice(.warn, "\(mistake.message)")
        }
    }

    static func box(_ name: String, _ label: Phrase, source: String, in language: Language, isOptional: Bool = false)
        async throws -> HTML
    {
        let shown = try await preview(of: source)
        let area = Field(name, label, hint: hint, isOptional: isOptional).area(
            source, rows: 14, attributes: #" lang="\#(language.tag)""#)
        return """
            <div class="editor" data-preview="\(previewPath)">\(area)<div><p class="label">\(title)</p>\
            <div class="preview prose" lang="\(language.tag)">\(shown)</div></div></div>
            """
    }

    /// The version that the editor has seen, and so means to replace.
    static func version(in form: Form) -> Int { (form["replace"] ?? form["version"]).flatMap { Int($0) } ?? -1 }

    /// Carries the version that editing began from. Once that is stale it shows what is `saved` now, and asks.
    static func versionGuard(current: Int, form: Form, saved: @autoclosure () -> HTML) -> HTML {
        let began = form["version"] ?? String(current)
        guard began != String(current) else { return .hidden("version", began) }
        let title = Phrase(en: "What is saved now", es: "Lo que está guardado ahora", pt: "O que está salvo agora")
        let replace = Phrase(en: "Replace it with mine", es: "Reemplazarlo con lo mío", pt: "Substituir pelo meu")
        let choice: HTML = """
            <label class="choice"><input type="checkbox" name="replace" value="\(current)"> \(replace)</label>
            """
        return "\(HTML.hidden("version", began))\(HTML.notice(.warn, "<h2>\(title)</h2>\(saved())\(choice)"))"
    }
}

extension Mistake {
    static let savedMeanwhile = Mistake(
        Phrase(
            en: "Someone saved this while you were editing, so yours is not saved. Compare the two, then choose.",
            es: "Alguien guardó esto mientras editabas, así que lo tuyo no se guardó. Compara ambos y elige.",
            pt: "Alguém salvou isto enquanto você editava, então o seu não foi salvo. Compare os dois e escolha."),
        status: .conflict)
}
