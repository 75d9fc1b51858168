import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText

/// The editors' list of one kind of article.
struct ArticleDesk {
    let kind: Article.Kind
    let articles: Articles

    func add(to routes: inout SiteRoutes) {
        let (base, form) = (kind.desk.pattern, ArticleForm(kind: kind, articles: articles))
        routes.get(base, as: .portalEditors, list)
        routes.form(base + "/new", as: .portalEditors, bodyLimit: Editor.bodyLimit, show: form.blank, submit: form.add)
        routes.form(
            base + "/:id/edit", as: .portalEditors, bodyLimit: Editor.bodyLimit, show: form.filled, submit: form.update)
        routes.post(base + "/:id/delete", as: .portalEditors) { visit in
            try await articles.delete(kind, id: visit.id, by: visit.actor)
            return Redirect(kind.desk.path, saying: Words.done)
        }
        guard kind == .question else { return }
        routes.post(base + "/:id/move", as: .portalEditors) { visit in
            try await articles.moveQuestion(visit.id, up: visit.form["to"] == "up", by: visit.actor)
            return Redirect(Form(["page": visit.form["page"] ?? "1"]).url(at: kind.desk.path))
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let listing = visit.listing
        let found = try await articles.list(
            kind, withDrafts: true, matching: listing.search, from: listing.offset, limit: listing.size + 1)
        let empty = Phrase(
            en: "Nothing is written yet. Start with the button above.",
            es: "Aún no hay nada escrito. Empieza con el botón de arriba.",
            pt: "Ainda não há nada escrito. Comece pelo botão acima.")
        let headings = [
            kind.titleLabel, Phrase(en: "State", es: "Estado", pt: "Estado"),
            Phrase(en: "Languages", es: "Idiomas", pt: "Idiomas"), Phrase(en: "Date", es: "Fecha", pt: "Data"),
            Words.action,
        ]
        let table = listing.show(found, empty: empty) { .table(headings, rows: $0.map { row($0, visit) }) }
        return try .desk(
            kind.desk.title, for: visit, body: "\(HTML.row([.button(kind.new, to: kind.desk.path + "/new")]))\(table)")
    }

    private func row(_ article: Article, _ visit: Visit) -> [HTML] {
        let path = "\(kind.desk.path)/\(article.id)"
        let text = article.text(for: visit.language, fallback: articles.fallback)
        let directions = [
            ("up", Phrase(en: "Up", es: "Subir", pt: "Subir")), ("down", Phrase(en: "Down", es: "Bajar", pt: "Descer")),
        ]
        // Among search results, the neighbour to swap with would be out of sight.
        let moves: [HTML] = (kind == .question && visit.listing.search.isEmpty ? directions : []).map {
            .form(
                path + "/move", submit: $1, style: .quiet, .hidden("to", $0),
                .hidden("page", visit.query["page"] ?? "1"))
        }
        return [
            #"<a href="\#(url: path + "/edit")" lang="\#(text.language.tag)">\#(text.title)</a>"#,
            article.stateBadge,
            "\(article.translations.map { $0.language.rawValue.uppercased() }.joined(separator: " "))",
            "\(day: article.date.day)", .row(moves + [.deleteButton(path + "/delete")]),
        ]
    }
}

extension Article {
    var stateBadge: HTML { isPublished ? .badge(ArticleWords.published, .good) : .badge(ArticleWords.draft, .warn) }
}
