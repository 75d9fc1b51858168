import CercaBase
import CercaMarkdown
import CercaPages
import CercaText

/// What someone wrote in Markdown, checked and rendered. It is rendered once, when saved, so readers never wait for it.
struct Prose: Sendable {
    static let limit = Markdown.Excess.characters.limit

    let source: String
    let rendered: Markdown

    /// `field` is the form's field that a mistake is shown at.
    init(_ written: String, topHeading: Int = 2, field: String) async throws {
        let source = String(String.UnicodeScalarView(written.unicodeScalars.filter { !$0.isUnwritable }))
        self.source = source
        do {
            rendered = try await onOwnThread { Result { try Markdown(source, topHeading: topHeading) } }.get().get()
        } catch let excess as Markdown.Excess {
            throw Mistake(excess.advice, field: field)
        }
        guard !rendered.plainText.isEmpty else {
            let message = Phrase(
                en: "Write some text. HTML tags are left out, so use Markdown.",
                es: "Escribe algún texto. Las etiquetas HTML se omiten, así que usa Markdown.",
                pt: "Escreva algum texto. As tags HTML são omitidas, então use Markdown.")
            throw Mistake(message, field: field)
        }
    }
}

extension Markdown.Excess {
    fileprivate var advice: Phrase {
        switch self {
        case .characters:
            Phrase(
                en: "Use at most \(limit) characters.", es: "Usa \(limit) caracteres como máximo.",
                pt: "Use no máximo \(limit) caracteres.")
        case .lines:
            Phrase(
                en: "Use at most \(limit) lines.", es: "Usa \(limit) líneas como máximo.",
                pt: "Use no máximo \(limit) linhas.")
        case .linesInBlock:
            Phrase(
                en: "Leave an empty line at least every \(limit) lines.",
                es: "Deja una línea vacía al menos cada \(limit) líneas.",
                pt: "Deixe uma linha vazia pelo menos a cada \(limit) linhas.")
        case .wordLength:
            Phrase(
                en: "Keep each word or address to \(limit) bytes.",
                es: "Limita cada palabra o dirección a \(limit) bytes.",
                pt: "Limite cada palavra ou endereço a \(limit) bytes.")
        case .columns:
            Phrase(
                en: "Give a table at most \(limit) columns.", es: "Usa tablas de \(limit) columnas como máximo.",
                pt: "Use tabelas de no máximo \(limit) colunas.")
        case .depth:
            Phrase(
                en: "Lists, quotations or emphasis are nested over \(limit) deep. Flatten them.",
                es: "Hay listas, citas o énfasis con más de \(limit) niveles. Simplifícalos.",
                pt: "Há listas, citações ou ênfases com mais de \(limit) níveis. Simplifique-as.")
        case .output:
            Phrase(
                en: "The page would be over \(limit) bytes. Use fewer links or smaller tables.",
                es: "La página pasaría de \(limit) bytes. Usa menos enlaces o tablas más chicas.",
                pt: "A página passaria de \(limit) bytes. Use menos links ou tabelas menores.")
        }
    }
}
