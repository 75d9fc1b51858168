extension StringProtocol {
    package var trimmed: String {
        guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
        else { return "" }
        return String(self[first...last])
    }

    /// The text with control and direction characters spelled out, so that it cannot drive a terminal.
    package var printable: String {
        var result = ""
        for scalar in unicodeScalars {
            if scalar.properties.generalCategory == .control || scalar.properties.isBidiControl {
                result += "\\u{\(String(scalar.value, radix: 16))}"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// A short, printable quotation of someone's input, for an error message.
    package var quoted: String {
        let start = String(String.UnicodeScalarView(unicodeScalars.prefix(60)))
        return "\"\(start.printable)\(start.utf8.count < utf8.count ? "…" : "")\""
    }
}
