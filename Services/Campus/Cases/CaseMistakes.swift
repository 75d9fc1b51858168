import CercaHTTPTypes
import CercaPages
import CercaText

enum CaseMistakes {
    static let bornDiscarded = Mistake(
        Phrase(
            en: "A new case is suspected, probable or confirmed.",
            es: "Un caso nuevo es sospechoso, probable o confirmado.",
            pt: "Um caso novo é suspeito, provável ou confirmado."), field: "classification")

    static let confirmedByLaboratory = Mistake(
        Phrase(
            en: "A laboratory's positive result confirms this case. Correct that result, or discard the case.",
            es: "Un resultado positivo de laboratorio confirma este caso. Corrige ese resultado o descarta el caso.",
            pt: "Um resultado positivo de laboratório confirma este caso. Corrija esse resultado ou descarte o caso."),
        field: "classification", status: .conflict)

    static let notAwaitingReview = Mistake(
        Phrase(
            en: "This case is not awaiting review. Someone may have just dealt with it: open it again.",
            es: "Este caso no espera revisión. Quizá alguien acaba de atenderlo: ábrelo de nuevo.",
            pt: "Este caso não aguarda revisão. Talvez alguém tenha acabado de tratá-lo: abra-o de novo."),
        status: .conflict)

    static func alreadyOpen(_ id: Int) -> Mistake {
        let message = Phrase(
            en: "This person already has case \(id) for those days. Change that one instead.",
            es: "Esta persona ya tiene el caso \(id) en esos días. Cambia ese caso.",
            pt: "Esta pessoa já tem o caso \(id) nesses dias. Altere esse caso.")
        return Mistake(message, status: .conflict)
    }
}
