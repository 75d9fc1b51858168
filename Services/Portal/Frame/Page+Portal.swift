import CercaAssets
import CercaPages
import CercaText

enum PortalAssets {
    static let folder = AssetFolder(Assets.portal.filter { $0.key != "openapi.json" }, at: "assets")
    static let description = Content(Assets.portal["openapi.json"] ?? [], type: "application/json")
    static let style = folder.url("portal.css")
    static let preview = folder.url("preview.js")
}

extension Page {
    /// A page for everyone. `summary` is what search engines show, and by default is the lead.
    static func published(_ title: Phrase, lead: Phrase? = nil, summary: Phrase? = nil, body: HTML) -> Page {
        var page = Page(title, lead: lead, assets: [PortalAssets.style], body: body)
        page.head = HTML(late: { context in
            """
            <meta name="description" content="\(summary ?? lead ?? title)">\
            <link rel="alternate" type="application/atom+xml" title="\(Places.news.title)" \
            href="\(url: ArticleFeeds.atomPath(context.language))">
            """
        })
        return page
    }
}

extension Language {
    /// For `lang` attributes.
    var tag: String { Phrase(en: "en", es: "es-MX", pt: "pt-BR")[self] }
}
