import CercaBase

/// An SVG element. Text and attribute values can only enter it escaped.
struct SVGElement {
    typealias Attributes = KeyValuePairs<String, any CustomStringConvertible>

    let markup: String

    init(_ name: String, _ attributes: Attributes = [:], children: [SVGElement] = []) {
        self.init(name, attributes, content: children.map { "\n" + $0.markup }.joined())
    }

    init(_ name: String, _ attributes: Attributes = [:], text: String) {
        self.init(name, attributes, content: Self.escape(text))
    }

    private init(_ name: String, _ attributes: Attributes, content: String) {
        let pairs = attributes.map { key, value in
            " \(key)=\"\((value as? Double)?.coordinate ?? Self.escape(value.description))\""
        }
        markup = "<\(name)\(pairs.joined())" + (content.isEmpty ? "/>" : ">\(content)</\(name)>")
    }

    private static func escape(_ text: String) -> String {
        text.printable.unicodeScalars.map { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\"": "&quot;"
            case "\u{FFFE}", "\u{FFFF}": "\u{FFFD}"
            default: String(scalar)
            }
        }.joined()
    }
}

extension Double {
    /// Rounded to a tenth of a pixel.
    var coordinate: String { ((self * 10).rounded() / 10).description }
}
