import CercaText

extension HTML {
    package enum Tone: String, Sendable {
        case plain, good, warn, bad
    }

    package enum ButtonStyle: String, Sendable {
        case primary, quiet, danger
    }

    package static func card(_ title: Phrase? = nil, _ body: HTML) -> HTML {
        #"<section class="card">\#(title.map { "<h2>\($0)</h2>" as HTML })\#(body)</section>"#
    }

    package static func notice(_ tone: Tone = .plain, _ body: HTML) -> HTML {
        #"<div class="notice \#(tone.rawValue)">\#(body)</div>"#
    }

    package static func badge(_ text: Phrase, _ tone: Tone = .plain) -> HTML {
        #"<span class="badge \#(tone.rawValue)">\#(text)</span>"#
    }

    /// In place of a list with nothing in it. Say what to do next.
    package static func empty(_ text: Phrase) -> HTML {
        #"<p class="empty">\#(text)</p>"#
    }

    package static func button(_ title: Phrase, to url: String, style: ButtonStyle = .primary) -> HTML {
        #"<a class="button \#(style.rawValue)" href="\#(url: url)">\#(title)</a>"#
    }

    package static func copyButton(_ text: String) -> HTML {
        let (title, done) = (
            Phrase(en: "Copy", es: "Copiar", pt: "Copiar"), Phrase(en: "Copied", es: "Copiado", pt: "Copiado")
        )
        return """
            <button type="button" class="quiet needs-script" aria-live="polite" data-copy="\(text)" \
            data-done="\(done)">\(title)</button>
            """
    }

    package static var printButton: HTML {
        let title = Phrase(en: "Print", es: "Imprimir", pt: "Imprimir")
        return #"<button type="button" class="quiet needs-script" data-print>\#(title)</button>"#
    }

    /// Buttons or badges side by side.
    package static func row(_ items: [HTML]) -> HTML {
        #"<div class="row">\#(items)</div>"#
    }

    /// `numbers` are the columns that are set to the right. On a phone each row becomes a card.
    package static func table(_ headings: [Phrase], rows: [[HTML]], numbers: Set<Int> = []) -> HTML {
        func kind(_ column: Int) -> HTML { numbers.contains(column) ? #" class="number""# : "" }
        let head: [HTML] = headings.enumerated().map { #"<th scope="col"\#(kind($0))>\#($1)</th>"# }
        let body: [HTML] = rows.map { row in
            let cells: [HTML] = zip(headings, row).enumerated().map { column, cell in
                #"<td data-label="\#(cell.0)"\#(kind(column))><div>\#(cell.1)</div></td>"#
            }
            return "<tr>\(cells)</tr>"
        }
        return #"<table class="list"><thead><tr>\#(head)</tr></thead><tbody>\#(body)</tbody></table>"#
    }

    /// Rows of modules, dark on white in either theme, with the quiet zone.
    package static func qrCode(_ modules: [[Bool]], label: Phrase) -> HTML {
        let squares = modules.enumerated().flatMap { y, row in
            row.indices.filter { row[$0] }.map { "M\($0 + 4) \(y + 4)h1v1h-1z" }
        }
        let size = modules.count + 8
        return """
            <svg class="qr" role="img" aria-label="\(label)" viewBox="0 0 \(size) \(size)" shape-rendering="crispEdges">\
            <rect width="\(size)" height="\(size)" fill="#fff"/><path fill="#000" d="\(squares.joined())"/></svg>
            """
    }
}
