import CercaBase
import CercaPages
import CercaText

/// RFC 4287. HTML's escapes are XML's too, so the same builder writes it.
struct AtomFeed {
    let items: [FeedItem]
    let name: String
    let address: String
    let language: Language

    var bytes: [UInt8] {
        let own = address + ArticleFeeds.atomPath(language)
        let updated = items.map(\.article.updatedAt).max() ?? Instant(seconds: 0)
        let feed: HTML = """
            <?xml version="1.0" encoding="utf-8"?>
            <feed xmlns="http://www.w3.org/2005/Atom" xml:lang="\(language.tag)" xml:base="\(address)/">
            <id>\(own)</id><title>\(Places.news.title) · \(name)</title><author><name>\(name)</name></author>
            <updated>\(updated.description)</updated>
            <link rel="self" href="\(own)"/><link type="text/html" href="\(address)\(Places.news.path)"/>
            \(items.map(entry))</feed>

            """
        // Markdown can spell as `&#1;` a character that would spoil the whole feed.
        let scalars = feed.rendered(in: HTML.Context(language: language)).unicodeScalars.filter { !$0.isUnwritable }
        return Array(String(String.UnicodeScalarView(scalars)).utf8)
    }

    private func entry(_ item: FeedItem) -> HTML {
        let article = item.article
        return """
            <entry xml:lang="\(item.text.language.tag)"><id>urn:uuid:\(article.uuid)</id><title>\(item.title)</title>
            <link type="text/html" href="\(address)\(Places.news.path)/\(article.id)"/>
            <published>\(article.date.description)</published><updated>\(article.updatedAt.description)</updated>
            <summary>\(item.text.summary)</summary><content type="html">\(item.text.html)</content></entry>

            """
    }
}
