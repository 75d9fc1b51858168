import CercaAccounts
import CercaPages
import CercaText

/// The advice and privacy pages, and their editing.
struct TextPages {
    let texts: SiteTexts
    let brand: Brand

    func add(to routes: inout SiteRoutes) {
        for topic in Topic.allCases {
            routes.get(topic.link.pattern, as: .anyone) { try await read(topic, $0) }
        }
        let one = Desk.texts.pattern + "/:topic/:language"
        routes.get(Desk.texts.pattern, as: .portalAdministrators, list)
        routes.form(one, as: .portalAdministrators, bodyLimit: Editor.bodyLimit, show: edit) { visit in
            if Editor.wantsPreview(visit.form) { return try await edit(visit) }
            return try await save(visit.form.text(SiteTexts.field, limit: Prose.limit, isMultiline: true), visit)
        }
        routes.post(one + "/restore", as: .portalAdministrators) { try await save(nil, $0) }
    }

    private func read(_ topic: Topic, _ visit: Visit) async throws -> Page {
        let text = try await texts.text(topic, in: visit.language)
        let body: HTML = """
            <div class="prose reading card">\(HTML(trusted: text.html))</div>\
            \(if: topic != .privacy, #"<div class="prose">\#(HTML.hotline(of: brand))</div>"#)\(HTML.printButton)
            """
        var page = Page.published(topic.link.title, lead: topic.lead, body: body)
        page.tabs = topic == .privacy ? [] : [Topic.protection.link, Topic.isolation.link]
        return page
    }

    private func list(_ visit: Visit) async throws -> Page {
        let builtIn = Phrase(en: "Built-in", es: "Predeterminado", pt: "Padrão")
        let own = Phrase(en: "Your own", es: "Propio", pt: "Próprio")
        var cards: [HTML] = []
        for topic in Topic.allCases {
            var lines: [HTML] = []
            for language in Language.allCases {
                let isOwn = try await texts.text(topic, in: language).editedAt != nil
                let link: HTML = #"<a href="\#(url: path(topic, language))">\#(language.ownName)</a>"#
                lines.append(.row([link, isOwn ? .badge(own, .good) : .badge(builtIn)]))
            }
            cards.append(.card(topic.link.title, "\(lines)"))
        }
        let lead = Phrase(
            en:
                "The built-in texts are general. Have your health and legal staff review them, in every language: each is changed by itself.",
            es:
                "Los textos predeterminados son generales. Pide a tu personal médico y jurídico que los revise en cada idioma: cada uno se cambia por separado.",
            pt:
                "Os textos padrão são gerais. Peça à sua equipe médica e jurídica que os revise em cada idioma: cada um é alterado separadamente."
        )
        return try .desk(Desk.texts.title, lead: lead, for: visit, body: #"<div class="grid">\#(cards)</div>"#)
    }

    private func edit(_ visit: Visit) async throws -> Page {
        let (topic, language) = try subject(of: visit)
        let text = try await texts.text(topic, in: language)
        let box = try await Editor.box(
            SiteTexts.field, Phrase(en: "Text", es: "Texto", pt: "Texto"),
            source: visit.form[SiteTexts.field] ?? text.markdown, in: language)
        let form = HTML.form(
            visit.request.path, submit: Words.save,
            Editor.versionGuard(current: text.version, form: visit.form, saved: "<pre>\(text.markdown)</pre>"), box,
            Editor.previewButton)
        let restore = HTML.form(
            path(topic, language) + "/restore",
            submit: Phrase(
                en: "Restore the built-in text", es: "Restaurar el predeterminado", pt: "Restaurar o padrão"),
            style: .danger,
            confirm: Phrase(
                en: "Your own text will be lost. Go on?", es: "Se perderá tu propio texto. ¿Continuar?",
                pt: "Seu próprio texto será perdido. Continuar?"), .hidden("version", String(text.version)))
        return try .desk(
            Phrase { "\(topic.link.title[$0]) · \(language.ownName)" }, for: visit,
            body: "\(HTML.card(nil, form))\(if: text.editedAt != nil, restore)")
    }

    private func save(_ markdown: String?, _ visit: Visit) async throws -> Redirect {
        let (topic, language) = try subject(of: visit)
        try await texts.set(topic, in: language, to: markdown, version: Editor.version(in: visit.form), by: visit.actor)
        return Redirect(Desk.texts.path, saying: Words.saved)
    }

    private func subject(of visit: Visit) throws -> (Topic, Language) {
        guard let topic = Topic(rawValue: visit.parameter("topic")),
            let language = Language(rawValue: visit.parameter("language"))
        else { throw Mistake.notFound }
        return (topic, language)
    }

    private func path(_ topic: Topic, _ language: Language) -> String {
        "\(Desk.texts.path)/\(topic.rawValue)/\(language.rawValue)"
    }
}
