import CercaAccounts
import CercaPages
import CercaText

/// The home page, and the one that explains tracing.
struct HomePages {
    let news: ArticlePages
    let brand: Brand

    func add(to routes: inout SiteRoutes) {
        routes.get("", as: .anyone, home)
        routes.get(Places.howItWorks.pattern, as: .anyone) { _ in howItWorks }
    }

    private func home(_ visit: Visit) async throws -> Page {
        let latest = try await news.articles.list(.news, limit: 3)
        let buttons = HTML.row([
            .button(HomeWords.getTheApp, to: Places.downloads.path),
            .button(HomeWords.seeTheMap, to: Places.map.path, style: .quiet),
        ])
        let body: HTML = """
            <section class="hero"><div><p class="eyebrow">\(HomeWords.purpose)</p><h1>\(HomeWords.headline)</h1>\
            <p class="lead">\(HomeWords.promise(of: brand.name))</p>\(buttons)</div>\(Illustration.neighbours)</section>\
            \(HTML.requirements)\
            \(section(HomeWords.threeSteps, more: Places.howItWorks, steps))\(privacy)\
            \(if: !latest.isEmpty, section(HomeWords.latest, more: Link(ArticlePages.allNews, Places.news.path), news.cards(latest, level: 3, for: visit.language)))\
            \(section(HomeWords.lookAfter, more: nil, ways))\(HTML.hotline(of: brand))
            """
        var page = Page.published(HomeWords.purpose, summary: HomeWords.promise(of: brand.name), body: body)
        page.showsHeading = false
        return page
    }

    private var howItWorks: Page {
        let details: [HTML] = TracingWords.details.map { .card($0.title, "<p>\($0.text)</p>") }
        let buttons = HTML.row([
            .button(HomeWords.getTheApp, to: Places.downloads.path),
            .button(Places.privacy.title, to: Places.privacy.path, style: .quiet),
        ])
        let body: HTML = """
            \(HTML.requirements)\(section(HomeWords.threeSteps, more: nil, steps))\
            <div class="grid pairs">\(details)</div>\(buttons)
            """
        return .published(Places.howItWorks.title, lead: TracingWords.lead, body: body)
    }

    private func section(_ title: Phrase, more: Link?, _ body: HTML) -> HTML {
        let link = more.map { #"<a href="\#(url: $0.path)">\#($0.title)</a>"# as HTML }
        return #"<section class="part"><div class="heading"><h2>\#(title)</h2>\#(link)</div>\#(body)</section>"#
    }

    private var steps: HTML {
        let drawings = [Illustration.greeting, Illustration.reporting, Illustration.warning]
        let items: [HTML] = zip(drawings, TracingWords.steps).map {
            #"<li class="card">\#($0)<h3>\#($1.title)</h3><p>\#($1.text)</p></li>"#
        }
        return #"<ol class="grid steps">\#(items)</ol>"#
    }

    private var privacy: HTML {
        let items: [HTML] = zip([Illustration.Icon.pin, .lock, .toggle], HomeWords.safeguards).map {
            "<li>\(Illustration.icon($0))<h3>\($1.title)</h3><p>\($1.text)</p></li>"
        }
        let part = section(HomeWords.yours, more: Places.privacy, #"<ul class="grid">\#(items)</ul>"#)
        return #"<div class="band">\#(part)</div>"#
    }

    private var ways: HTML {
        let places: [(Illustration.Icon, Link, Phrase)] = [
            (.shield, Topic.protection.link, Topic.protection.lead),
            (.house, Topic.isolation.link, Topic.isolation.lead),
            (.map, Places.map, HomeWords.aboutMap), (.question, Places.questions, ArticlePages.aboutQuestions),
        ]
        let cards: [HTML] = places.map {
            #"<a class="card way" href="\#(url: $1.path)">\#(Illustration.icon($0))<h3>\#($1.title)</h3><p>\#($2)</p></a>"#
        }
        return #"<div class="grid ways">\#(cards)</div>"#
    }
}
