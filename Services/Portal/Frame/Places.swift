import CercaPages
import CercaText

/// The public pages.
enum Places {
    static let howItWorks = Link(Phrase(en: "How it works", es: "Cómo funciona", pt: "Como funciona"), "/how-it-works")
    static let advice = Link(Phrase(en: "Advice", es: "Consejos", pt: "Orientações"), "/advice")
    static let news = Link(Phrase(en: "News", es: "Noticias", pt: "Notícias"), "/news")
    static let questions = Link(Phrase(en: "Questions", es: "Preguntas", pt: "Perguntas"), "/questions")
    static let map = Link(Phrase(en: "Map", es: "Mapa", pt: "Mapa"), "/map")
    static let downloads = Link(Phrase(en: "Downloads", es: "Descargas", pt: "Downloads"), "/downloads")
    static let privacy = Link(Phrase(en: "Privacy", es: "Privacidad", pt: "Privacidade"), "/privacy")

    static let menu = [howItWorks, advice, news, questions, map, downloads]
}
