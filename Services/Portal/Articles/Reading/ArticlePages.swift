import CercaAccounts
import CercaBase
import CercaPages
import CercaText

/// News and questions, as the public reads them.
struct ArticlePages {
    private static let noNews = Phrase(
        en: "There is no news yet. Meanwhile, the advice pages say how to look after yourself.",
        es: "Aún no hay noticias. Mientras tanto, en Consejos verás cómo cuidarte.",
        pt: "Ainda não há notícias. Enquanto isso, veja em Orientações como se cuidar.")
    static let aboutQuestions = Phrase(
        en: "Answers to what people ask most.", es: "Respuestas a las dudas más frecuentes.",
        pt: "Respostas às dúvidas mais frequentes.")
    static let allNews = Phrase(en: "All the news", es: "Todas las noticias", pt: "Todas as notícias")

    let articles: Articles

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.news.pattern, as: .anyone, news)
        routes.get(Places.news.pattern + "/:id", as: .anyone, item)
        routes.get(Places.questions.pattern, as: .anyone, questions)
    }

    /// `level` is that of each card's heading.
    func cards(_ news: [Article], level: Int, for reader: Language) -> HTML {
        let cards: [HTML] = news.map { article in
            let text = article.text(for: reader, fallback: articles.fallback)
            return """
                <a class="card story" href="\(url: Places.news.path)/\(article.id)">\
                <p class="byline">\(day: article.date.day)\(labels(article, text, reader))</p>\
                <h\(level) lang="\(text.language.tag)">\(text.title)</h\(level)>\
                <p lang="\(text.language.tag)">\(text.summary)</p></a>
                """
        }
        return #"<div class="grid stories">\#(cards)</div>"#
    }

    private func news(_ visit: Visit) async throws -> Page {
        let listing = Listing(path: Places.news.path, query: visit.query, size: 12)
        let found = try await articles.list(
            .news, matching: listing.search, from: listing.offset, limit: listing.size + 1)
        let lead = Phrase(
            en: "Announcements from the health authority.", es: "Avisos de la autoridad de salud.",
            pt: "Comunicados da autoridade de saúde.")
        let follow = Phrase(
            en: "Follow in a feed reader", es: "Seguir en un lector de noticias", pt: "Seguir em um leitor de feeds")
        let list = listing.show(found, empty: Self.noNews) { cards($0, level: 2, for: visit.language) }
        return .published(
            Places.news.title, lead: lead,
            body: #"\#(list)<p><a href="\#(url: ArticleFeeds.atomPath(visit.language))">\#(follow)</a></p>"#)
    }

    private func item(_ visit: Visit) async throws -> Page {
        let article = try await articles.find(.news, id: visit.id)
        guard article.isPublished else { throw Mistake.notFound }
        let text = article.text(for: visit.language, fallback: articles.fallback)
        let updated: HTML =
            "<span>\(Phrase(en: "Updated", es: "Actualizada", pt: "Atualizada")): \(day: article.updatedAt.day)</span>"
        let body: HTML = """
            <article class="prose reading"><p class="byline">\(day: article.date.day)\
            \(if: article.updatedAt.day != article.date.day, updated)\(labels(article, text, visit.language))</p>\
            <div lang="\(text.language.tag)"><h1>\(text.title)</h1>\(HTML(trusted: text.html))</div></article>\
            \(HTML.button(Self.allNews, to: Places.news.path, style: .quiet))
            """
        var page = Page.published(Phrase(verbatim: text.title), summary: Phrase(verbatim: text.summary), body: body)
        page.showsHeading = false
        return page
    }

    private func questions(_ visit: Visit) async throws -> Page {
        let listing = visit.listing
        let found = try await articles.list(
            .question, matching: listing.search, from: listing.offset, limit: listing.size + 1)
        let empty = Phrase(
            en: "No questions have been answered yet. “How it works” covers the basics.",
            es: "Aún no hay preguntas respondidas. En «Cómo funciona» está lo básico.",
            pt: "Ainda não há perguntas respondidas. O básico está em “Como funciona”.")
        let list = listing.show(found, empty: empty) { shown in
            "\(shown.map { question($0, for: visit.language, isOpen: !listing.search.isEmpty) })"
        }
        return .published(
            Places.questions.title, lead: Self.aboutQuestions, body: #"<div class="prose">\#(list)</div>"#)
    }

    private func question(_ article: Article, for reader: Language, isOpen: Bool) -> HTML {
        let text = article.text(for: reader, fallback: articles.fallback)
        return """
            <details class="card question" id="question-\(article.id)"\(if: isOpen, " open")>\
            <summary><h2><span lang="\(text.language.tag)">\(text.title)</span>\(labels(article, text, reader))</h2></summary>\
            <div lang="\(text.language.tag)">\(HTML(trusted: text.html))</div></details>
            """
    }

    private func labels(_ article: Article, _ text: Article.Translation, _ reader: Language) -> HTML {
        """
        \(if: article.isSample, " \(HTML.badge(ArticleWords.sample, .warn))")\
        \(if: text.language != reader, " \(HTML.badge(ArticleWords.shown(in: text.language)))")
        """
    }
}
