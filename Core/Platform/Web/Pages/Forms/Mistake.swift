import CercaBase
import CercaHTTPTypes
import CercaText

/// Why a request is refused, in words for the person who made it. Thrown from a form's handler, it shows the form
/// again. Elsewhere it gives an error page, or RFC 9457 JSON to a program.
package struct Mistake: Error, CustomStringConvertible {
    package let message: Phrase
    /// The form's field that is at fault, if it is one.
    package let field: String?
    package let status: HTTPStatus

    package init(_ message: Phrase, field: String? = nil, status: HTTPStatus = .badRequest) {
        self.message = message
        self.field = field
        self.status = status
    }

    package var description: String { (field.map { "\($0): " } ?? "") + message[.english] }

    package static let notFound = Mistake(
        Phrase(
            en: "There is nothing at this address. It may have been removed.",
            es: "No hay nada en esta dirección. Quizá se eliminó.",
            pt: "Não há nada neste endereço. Talvez tenha sido removido."), status: .notFound)
}

extension Form {
    /// Trimmed, and not empty. Line breaks become line feeds where `isMultiline`, and otherwise spaces.
    package func text(_ name: String, limit: Int = 200, isMultiline: Bool = false) throws(Mistake) -> String {
        guard let text = try optionalText(name, limit: limit, isMultiline: isMultiline) else {
            throw Mistake(Phrase(en: "Fill this in.", es: "Llena este campo.", pt: "Preencha este campo."), field: name)
        }
        return text
    }

    package func optionalText(_ name: String, limit: Int = 200, isMultiline: Bool = false) throws(Mistake) -> String? {
        let lines = (self[name] ?? "").split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        let text = lines.joined(separator: isMultiline ? "\n" : " ").trimmed
        guard text.unicodeScalars.count <= limit else {
            let message = Phrase(
                en: "Use at most \(limit) characters.", es: "Usa \(limit) caracteres como máximo.",
                pt: "Use no máximo \(limit) caracteres.")
            throw Mistake(message, field: name)
        }
        return text.isEmpty ? nil : text
    }

    package func choice<Value: RawRepresentable<String>>(_ name: String, of _: Value.Type) throws(Mistake) -> Value {
        guard let value = self[name].flatMap(Value.init) else {
            throw Mistake(Phrase(en: "Choose one.", es: "Elige una opción.", pt: "Escolha uma opção."), field: name)
        }
        return value
    }

    package func day(_ name: String) throws(Mistake) -> UTCDay {
        guard let day = UTCDay(try text(name)) else {
            let message = Phrase(
                en: "Write a real date as YYYY-MM-DD.", es: "Escribe una fecha real como AAAA-MM-DD.",
                pt: "Escreva uma data real como AAAA-MM-DD.")
            throw Mistake(message, field: name)
        }
        return day
    }

    package func file(_ name: String) throws(Mistake) -> File {
        guard let file = files[name] else {
            throw Mistake(Phrase(en: "Choose a file.", es: "Elige un archivo.", pt: "Escolha um arquivo."), field: name)
        }
        return file
    }
}
