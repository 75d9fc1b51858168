import CercaAccounts
import CercaPages
import CercaText

/// Where staff arrive: what each tab is for.
enum OverviewPage {
    private static let purposes = [
        Desk.news: Phrase(
            en: "Write, preview and publish news.", es: "Escribe, revisa y publica noticias.",
            pt: "Escreva, revise e publique notícias."),
        Desk.questions: Phrase(
            en: "Answer common questions and put them in order.", es: "Responde las dudas frecuentes y ordénalas.",
            pt: "Responda às dúvidas frequentes e ordene-as."),
        Desk.map: Phrase(
            en: "Upload areas, population and cases.", es: "Sube zonas, población y casos.",
            pt: "Envie áreas, população e casos."),
        Desk.texts: Phrase(
            en: "Fit the advice and the privacy text to your rules.",
            es: "Ajusta los consejos y el texto de privacidad a tus normas.",
            pt: "Ajuste as orientações e o texto de privacidade às suas normas."),
        Desk.downloads: Phrase(
            en: "List the packages that people can install.", es: "Anuncia los paquetes que se pueden instalar.",
            pt: "Liste os pacotes que podem ser instalados."),
        Desk.registrations: Phrase(
            en: "Export or delete the iPhones that were registered.", es: "Exporta o elimina los iPhone registrados.",
            pt: "Exporte ou exclua os iPhones cadastrados."),
        Desk.mail: Phrase(
            en: "See the download links that have not gone out.", es: "Revisa los enlaces de descarga sin enviar.",
            pt: "Veja os links de download ainda não enviados."),
        Desk.audit: Phrase(
            en: "See who changed what.", es: "Consulta quién cambió qué.", pt: "Veja quem alterou o quê."),
    ]

    static func show(_ visit: Visit) throws -> Page {
        let cards: [HTML] = try visit.account.portalTabs.compactMap { link in
            purposes[link].map {
                #"<a class="card" href="\#(url: link.path)"><h2>\#(link.title)</h2><p>\#($0)</p></a>"#
            }
        }
        let look = HTML.button(Phrase(en: "See the site", es: "Ver el sitio", pt: "Ver o site"), to: "/", style: .quiet)
        return try .desk(Desk.home.title, for: visit, body: #"<div class="grid">\#(cards)</div>\#(look)"#)
    }
}
