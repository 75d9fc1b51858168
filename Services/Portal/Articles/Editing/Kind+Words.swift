import CercaPages
import CercaText

extension Article.Kind {
    var desk: Link { self == .news ? Desk.news : Desk.questions }

    var titleLabel: Phrase {
        self == .news
            ? Phrase(en: "Title", es: "Título", pt: "Título") : Phrase(en: "Question", es: "Pregunta", pt: "Pergunta")
    }

    var bodyLabel: Phrase {
        self == .news
            ? Phrase(en: "Text", es: "Texto", pt: "Texto") : Phrase(en: "Answer", es: "Respuesta", pt: "Resposta")
    }

    var new: Phrase {
        self == .news
            ? Phrase(en: "New news item", es: "Nueva noticia", pt: "Nova notícia")
            : Phrase(en: "New question", es: "Nueva pregunta", pt: "Nova pergunta")
    }

    var edit: Phrase {
        self == .news
            ? Phrase(en: "Edit the news item", es: "Editar la noticia", pt: "Editar a notícia")
            : Phrase(en: "Edit the question", es: "Editar la pregunta", pt: "Editar a pergunta")
    }
}
