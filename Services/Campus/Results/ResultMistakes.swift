import CercaHTTPTypes
import CercaPages
import CercaText

enum ResultMistakes {
    static let cannotMove = Mistake(
        Phrase(
            en: "Only a laboratory's result can move, and to a new person only if it names one. Dismiss it instead.",
            es: "Solo se mueve un resultado de laboratorio, y a una persona nueva solo si la nombra. Mejor descártalo.",
            pt: "Só se move um resultado de laboratório, e para uma pessoa nova só se ele a indicar. Descarte-o."),
        status: .conflict)

    static func tooMany(limit: Int) -> Mistake {
        let message = Phrase(
            en: "You can report \(limit) tests a day. Try tomorrow, or call the health office.",
            es: "Puedes reportar \(limit) pruebas al día. Intenta mañana o llama a la oficina de salud.",
            pt: "Você pode informar \(limit) testes por dia. Tente amanhã ou ligue para o serviço de saúde.")
        return Mistake(message, status: .tooManyRequests)
    }
}
