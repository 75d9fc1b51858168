import CercaBase
import CercaHTTPTypes
import CercaText

/// Markup, which can only come from literals. Whatever is interpolated is escaped, and phrases are put in the reader's
/// language when the page is rendered. Always put an attribute's value in double quotation marks.
///
///     let row: HTML = #"<li><a href="\#(url: link)">\#(name)</a> \#(Phrase(en: "new", es: "nuevo", pt: "novo"))</li>"#
package struct HTML: ExpressibleByStringInterpolation, Sendable {
    /// What is only known when a page is rendered.
    package struct Context: Sendable {
        package var language: Language
        /// For someone who is signed in, what their forms must send back.
        package var formToken: String?
        /// A form that is being shown again, because of a mistake in it.
        package var rejected: (action: String, form: Form, mistake: Mistake)?
        /// What makes the ids of one form's fields unlike another's.
        var fieldPrefix = ""

        package init(language: Language) {
            self.language = language
        }
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var parts: [Part] = []

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: StaticString) { parts.append(.markup(literal.description)) }
        package mutating func appendInterpolation(_ html: HTML?) { parts += html?.parts ?? [] }
        package mutating func appendInterpolation(_ list: [HTML]) { parts += list.flatMap(\.parts) }
        package mutating func appendInterpolation(_ text: some StringProtocol) { parts.append(.markup(text.escaped)) }
        package mutating func appendInterpolation(_ number: Int) { parts.append(.markup(String(number))) }

        package mutating func appendInterpolation(_ phrase: Phrase) {
            parts.append(.late { phrase[$0.language].escaped })
        }

        package mutating func appendInterpolation(if condition: Bool, _ html: @autoclosure () -> HTML) {
            if condition { parts += html().parts }
        }

        /// For `href`, `src` and `action`. Any scheme that could run a script gives a link to nowhere.
        package mutating func appendInterpolation(url: String) {
            let isSafe = ["/", "#", "?", "https://", "http://", "mailto:", "tel:"].contains {
                url.lowercased().hasPrefix($0)
            }
            appendInterpolation(isSafe ? url : "#")
        }
    }

    fileprivate enum Part {
        case markup(String)
        case late(@Sendable (Context) -> String)
    }

    private let parts: [Part]

    package init(stringLiteral literal: StaticString) {
        parts = [.markup(literal.description)]
    }

    package init(stringInterpolation: StringInterpolation) {
        parts = stringInterpolation.parts
    }

    /// For the output of a renderer that does its own escaping, such as Markdown in safe mode or a chart.
    package init(trusted markup: String) {
        parts = [.markup(markup)]
    }

    /// Markup that depends on the reader.
    package init(late make: @escaping @Sendable (Context) -> HTML) {
        parts = [.late { make($0).rendered(in: $0) }]
    }

    package func rendered(in context: Context) -> String {
        parts.reduce(into: "") { text, part in
            switch part {
            case .markup(let markup): text += markup
            case .late(let make): text += make(context)
            }
        }
    }
}

extension StringProtocol {
    /// By scalar, since a combining mark after `<` would hide it from a comparison of characters.
    fileprivate var escaped: String {
        var result = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "&": result += "&amp;"
            case "<": result += "&lt;"
            case ">": result += "&gt;"
            case "\"": result += "&quot;"
            case "'": result += "&#39;"
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}
