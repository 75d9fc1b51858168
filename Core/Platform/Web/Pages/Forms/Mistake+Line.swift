import CercaText

extension Mistake {
    /// Commands and forms share the rules, so each rule checks its own lengths.
    package static func checkLine(_ text: String, limit: Int, field: String) throws(Mistake) {
        let scalars = text.unicodeScalars
        guard (1...limit).contains(scalars.count), !scalars.contains(where: \.isUnwritable),
            !text.contains(where: \.isNewline)
        else {
            let message = Phrase(
                en: "Write one line of 1 to \(limit) characters, with no control characters.",
                es: "Escribe una línea de 1 a \(limit) caracteres, sin caracteres de control.",
                pt: "Escreva uma linha de 1 a \(limit) caracteres, sem caracteres de controle.")
            throw Mistake(message, field: field)
        }
    }
}

extension Unicode.Scalar {
    /// XML cannot hold it, even escaped.
    package var isUnwritable: Bool {
        (value < 32 && !["\t", "\n", "\r"].contains(self)) || value == 0xFFFE || value == 0xFFFF
    }
}
