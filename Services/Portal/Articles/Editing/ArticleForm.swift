import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText

/// The form for one article, in all its languages.
struct ArticleForm {
    private enum State: String {
        case draft, published
    }

    let kind: Article.Kind
    let articles: Articles

    func blank(_ visit: Visit) async throws -> Page { try await page(nil, visit) }

    func filled(_ visit: Visit) async throws -> Page { try await page(articles.find(kind, id: visit.id), visit) }

    func add(_ visit: Visit) async throws -> any Reply {
        if Editor.wantsPreview(visit.form) { return try await blank(visit) }
        try await articles.add(kind, submission(visit.form), by: visit.actor)
        return Redirect(kind.desk.path, saying: Words.saved)
    }

    func update(_ visit: Visit) async throws -> any Reply {
        if Editor.wantsPreview(visit.form) { return try await filled(visit) }
        try await articles.update(
            kind, id: visit.id, version: Editor.version(in: visit.form), to: submission(visit.form), by: visit.actor)
        return Redirect(kind.desk.path, saying: Words.saved)
    }

    private func submission(_ form: Form) throws -> Article.Submission {
        var texts: [Language: (title: String, markdown: String)] = [:]
        for language in Language.allCases {
            let title = try form.optionalText(CheckedTexts.titleField(language), limit: Articles.titleLimit)
            let body = try form.optionalText(CheckedTexts.bodyField(language), limit: Prose.limit, isMultiline: true)
            texts[language] = (title ?? "", body ?? "")
        }
        return try Article.Submission(
            texts, isPublished: form.choice("state", of: State.self) == .published, isSample: form["sample"] != nil)
    }

    private func page(_ article: Article?, _ visit: Visit) async throws -> Page {
        let form = visit.form
        var sections: [HTML] = []
        for language in [articles.fallback] + Language.allCases.filter({ $0 != articles.fallback }) {
            sections.append(try await section(language, saved: article?[language], form: form))
        }
        let state = Field("state", Phrase(en: "State", es: "Estado", pt: "Estado")).radios(
            [(State.draft.rawValue, ArticleWords.draft), (State.published.rawValue, ArticleWords.published)],
            selected: form["state"] ?? (article?.isPublished == true ? State.published : .draft).rawValue)
        let sample = Field("sample", Phrase(en: "Label", es: "Etiqueta", pt: "Rótulo")).checkboxes(
            [("1", ArticleWords.sample)], checked: form.fields.isEmpty ? ["1"] : Set(form.all("sample")))
        let versionGuard = article.map { article in
            let saved: [HTML] = article.translations.map { "<h3>\($0.title)</h3><pre>\($0.markdown)</pre>" }
            return Editor.versionGuard(current: article.version, form: form, saved: "\(article.stateBadge)\(saved)")
        }
        let lead = Phrase(
            en: "One language is enough. Readers of the others get what there is, with a note.",
            es: "Basta un idioma. Quien lea en otro verá lo que haya, con un aviso.",
            pt: "Um idioma basta. Quem lê em outro verá o que houver, com um aviso.")
        let fields: HTML = "\(versionGuard)\(sections)\(state)\(if: article?.isSample == true, sample)"
        return try .desk(
            article == nil ? kind.new : kind.edit, lead: lead, for: visit,
            body: .form(visit.request.path, submit: Words.save, fields, Editor.previewButton))
    }

    private func section(_ language: Language, saved: Article.Translation?, form: Form) async throws -> HTML {
        let (titleField, bodyField) = (CheckedTexts.titleField(language), CheckedTexts.bodyField(language))
        let (title, source) = (form[titleField] ?? saved?.title ?? "", form[bodyField] ?? saved?.markdown ?? "")
        let heading = Field(titleField, kind.titleLabel, isOptional: true).text(
            title, attributes: #" lang="\#(language.tag)" maxlength="\#(Articles.titleLimit)""#)
        let box = try await Editor.box(bodyField, kind.bodyLabel, source: source, in: language, isOptional: true)
        let isOpen = language == articles.fallback || !(title + source).isEmpty
        return """
            <details class="card translation" id="\(language.rawValue)"\(if: isOpen, " open")>\
            <summary lang="\(language.tag)">\(language.ownName)</summary>\(heading)\(box)</details>
            """
    }
}
