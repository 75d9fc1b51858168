import CercaAssets
import CercaHTTPServer
import CercaHTTPTypes
import CercaText

/// The frame around every page, and the headers that go with it.
package struct Layout: Sendable {
    /// What the frame shows of one request.
    package struct Surroundings {
        package var context: HTML.Context
        package var path: String
        /// Where to come back to after changing language.
        package var returnTo: String
        package var menu: [Link] = []
        package var footer: [Link] = []
        /// What the last form did.
        package var news: String?

        package init(context: HTML.Context, path: String, returnTo: String) {
            self.context = context
            self.path = path
            self.returnTo = returnTo
        }
    }

    private static let tags = Phrase(en: "en", es: "es-MX", pt: "pt-BR")

    package let brand: Brand
    /// Under `/account`, which every process serves.
    package let assets: AssetFolder
    private let logo: String

    package init(brand: Brand) {
        var files = Assets.pages
        files["site.css", default: []] += ":root { --brand: \(brand.colour); }\n".utf8
        if let logo = brand.logo { files["logo.\(logo.kind)"] = logo.bytes }
        self.brand = brand
        assets = AssetFolder(files, at: "account/assets")
        logo = assets.url("logo.\(brand.logo?.kind ?? "svg")")
    }

    /// The URLs that every page loads.
    package var frameAssets: [String] { [assets.url("site.css"), assets.url("site.js"), logo] }

    package func response(for page: Page, in surroundings: Surroundings) -> Response {
        let images = (["'self'", "data:", "blob:"] + page.imageOrigins).joined(separator: " ")
        let headers: HTTPHeaders = [
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy":
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src \(images); connect-src 'self'; "
                + "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            // An address can hold a token or a key, so not even this site is told more than the origin.
            "Referrer-Policy": "strict-origin",
        ]
        let text = document(page, surroundings).rendered(in: surroundings.context)
        return Response(page.status, headers: headers, body: Array(text.utf8))
    }

    private func document(_ page: Page, _ around: Surroundings) -> HTML {
        let own: [HTML] = page.assets.map { url in
            url.prefix { $0 != "?" }.hasSuffix(".css")
                ? #"<link rel="stylesheet" href="\#(url: url)">"# : #"<script defer src="\#(url: url)"></script>"#
        }
        let token = around.context.formToken.map { #"<meta name="form-token" content="\#($0)">"# as HTML }
        let sections = Phrase(en: "Sections", es: "Secciones", pt: "Seções")
        let tabs: HTML = #"<nav class="tabs" aria-label="\#(sections)">\#(Self.list(page.tabs, at: around.path))</nav>"#
        return """
            <!doctype html>
            <html lang="\(Self.tags)"><head><meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="theme-color" content="\(brand.colour)">\(token)
            <title>\(page.title) · \(brand.name)</title><link rel="icon" href="\(url: logo)">
            <link rel="stylesheet" href="\(url: assets.url("site.css"))">
            <script src="\(url: assets.url("site.js"))"></script>\(own)\(page.head)</head>
            <body><a class="skip" href="#main">\(Phrase(en: "Skip to the content", es: "Ir al contenido", pt: "Ir para o conteúdo"))</a>
            \(header(around))
            <main id="main" class="\(page.width.rawValue)" tabindex="-1">\(if: !page.tabs.isEmpty, tabs)
            \(around.news.map { #"<p class="notice good screen-only" role="status">\#($0)</p>"# as HTML })
            \(if: page.showsHeading, "<h1>\(page.title)</h1>")\(page.lead.map { #"<p class="lead">\#($0)</p>"# as HTML })
            \(page.body)</main>
            \(footer(around))</body></html>

            """
    }

    private func header(_ around: Surroundings) -> HTML {
        let menu = Phrase(en: "Menu", es: "Menú", pt: "Menu")
        let navigation: HTML = """
            <button type="button" class="menu quiet" aria-expanded="false" aria-controls="menu">\(menu)</button>\
            <nav id="menu" aria-label="\(menu)">\(Self.list(around.menu, at: around.path))</nav>
            """
        return """
            <header><div class="bar"><a class="brand" href="/"><img src="\(url: logo)" alt="">\(brand.name)</a>\
            \(if: !around.menu.isEmpty, navigation)</div></header>
            """
    }

    private func footer(_ around: Surroundings) -> HTML {
        let languages: [HTML] = Language.allCases.map { language in
            let url = Form(["next": around.returnTo]).url(at: "/account/language/\(language.rawValue)")
            return """
                <li><a href="\(url: url)" lang="\(Self.tags[language])" rel="nofollow"\
                \(if: language == around.context.language, #" aria-current="true""#)>\(language.ownName)</a></li>
                """
        }
        let hotline = brand.hotline.map { number -> HTML in
            let label = Phrase(en: "Hotline:", es: "Línea de atención:", pt: "Central de atendimento:")
            return
                #"<span>\#(label) <a href="tel:\#(number.filter { $0.isNumber || $0 == "+" })">\#(number)</a></span>"#
        }
        return """
            <footer><div class="bar">\
            <nav aria-label="\(Phrase(en: "Language", es: "Idioma", pt: "Idioma"))"><ul>\(languages)</ul></nav>\(hotline)\
            <nav aria-label="\(Phrase(en: "More", es: "Más", pt: "Mais"))">\(Self.list(around.footer, at: around.path))</nav>\
            </div></footer>
            """
    }

    /// The link with the longest path that leads to this page is the current one.
    private static func list(_ links: [Link], at path: String) -> HTML {
        let current = links.filter { path == $0.path || path.hasPrefix($0.path + "/") }.max {
            $0.path.count < $1.path.count
        }
        let items: [HTML] = links.map {
            #"<li><a href="\#(url: $0.path)"\#(if: $0 == current, #" aria-current="page""#)>\#($0.title)</a></li>"#
        }
        return "<ul>\(items)</ul>"
    }
}
