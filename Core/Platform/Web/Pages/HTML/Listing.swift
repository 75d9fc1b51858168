import CercaBase
import CercaHTTPTypes
import CercaText

/// Which part of a searchable, paged list a query asks for, and the controls that change it.
package struct Listing: Sendable {
    /// What a JSON route that reads a listing says of its query.
    package static let query = ["q": "Words to search for.", "page": "Which page, from 1."]

    /// Trimmed. It is empty when nothing is sought.
    package let search: String
    package let size: Int
    private let number: Int
    private let path: String
    private let query: Form

    package init(path: String, query: Form, size: Int = 25) {
        search = String((query["q"] ?? "").prefix(200)).trimmed
        number = (query["page"].flatMap { Int($0) } ?? 1).clamped(to: 1...1_000_000)
        self.size = size
        self.path = path
        self.query = query
    }

    /// For SQL: fetch `size + 1` rows from here, and give them all to `show`.
    package var offset: Int { (number - 1) * size }

    /// Whether every word that is sought is in one of the texts, whatever the accents and case.
    package func matches(_ texts: String...) -> Bool {
        let folded = texts.joined(separator: " ").folded
        return search.folded.split(whereSeparator: \.isWhitespace).allSatisfy { folded.contains($0) }
    }

    /// This page of a list that is all in memory, for `show`.
    package func window<Item>(of items: [Item]) -> [Item] { Array(items.dropFirst(offset).prefix(size + 1)) }

    /// The search box, the items and the links to other pages. `empty` says what to do when there are none at all.
    package func show<Item>(_ window: [Item], empty: Phrase, as render: ([Item]) -> HTML) -> HTML {
        if window.isEmpty, search.isEmpty, number == 1 { return .empty(empty) }
        let none = Phrase(
            en: "Nothing matches. Try fewer words.", es: "No hay resultados. Prueba con menos palabras.",
            pt: "Nada foi encontrado. Tente menos palavras.")
        let items = window.isEmpty ? .empty(none) : render(Array(window.prefix(size)))
        return "\(searchBox)\(items)\(pager(hasMore: window.count > size))"
    }

    private var searchBox: HTML {
        let label = Phrase(en: "Search", es: "Buscar", pt: "Buscar")
        let kept = query.fields.filter { !["q", "page"].contains($0.name) }.map { HTML.hidden($0.name, $0.value) }
        return """
            <form class="search" role="search" action="\(url: path)">\(kept)\
            <input type="search" name="q" value="\(search)" aria-label="\(label)" maxlength="200">\
            <button class="quiet">\(label)</button></form>
            """
    }

    private func pager(hasMore: Bool) -> HTML {
        func link(_ title: Phrase, to page: Int) -> HTML {
            var query = query
            query["page"] = String(page)
            return .button(title, to: query.url(at: path), style: .quiet)
        }
        guard hasMore || number > 1 else { return "" }
        return """
            <div class="row">\(if: number > 1, link(Phrase(en: "Previous", es: "Anterior", pt: "Anterior"), to: number - 1))\
            <span class="muted">\(Phrase(en: "Page", es: "Página", pt: "Página")) \(number)</span>\
            \(if: hasMore, link(Phrase(en: "Next", es: "Siguiente", pt: "Próxima"), to: number + 1))</div>
            """
    }
}
