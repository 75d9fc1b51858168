import CercaText

enum ArticleWords {
    static let sample = Phrase(en: "Invented example", es: "Ejemplo inventado", pt: "Exemplo inventado")
    static let draft = Phrase(en: "Draft", es: "Borrador", pt: "Rascunho")
    static let published = Phrase(en: "Published", es: "Publicada", pt: "Publicada")
    static let moved = Phrase(en: "Moved a question", es: "Movió una pregunta", pt: "Moveu uma pergunta")
    static let nothingWritten = Phrase(
        en: "Write it in at least one language.", es: "Escríbela en al menos un idioma.",
        pt: "Escreva em pelo menos um idioma.")
    static let tooManyQuestions = Phrase(
        en: "There can be at most \(Articles.questionLimit) questions. Delete one first.",
        es: "Puede haber \(Articles.questionLimit) preguntas como máximo. Primero elimina una.",
        pt: "Pode haver no máximo \(Articles.questionLimit) perguntas. Primeiro exclua uma.")

    static func saved(_ kind: Article.Kind, isPublished: Bool) -> Phrase {
        guard isPublished else {
            return Phrase(en: "Saved a draft", es: "Guardó un borrador", pt: "Salvou um rascunho")
        }
        return kind == .news
            ? Phrase(en: "Published a news item", es: "Publicó una noticia", pt: "Publicou uma notícia")
            : Phrase(en: "Published a question", es: "Publicó una pregunta", pt: "Publicou uma pergunta")
    }

    static func deleted(_ kind: Article.Kind) -> Phrase {
        kind == .news
            ? Phrase(en: "Deleted a news item", es: "Eliminó una noticia", pt: "Excluiu uma notícia")
            : Phrase(en: "Deleted a question", es: "Eliminó una pregunta", pt: "Excluiu uma pergunta")
    }

    static func shown(in language: Language) -> Phrase {
        switch language {
        case .english: Phrase(en: "In English", es: "En inglés", pt: "Em inglês")
        case .spanish: Phrase(en: "In Spanish", es: "En español", pt: "Em espanhol")
        case .portuguese: Phrase(en: "In Portuguese", es: "En portugués", pt: "Em português")
        }
    }
}
