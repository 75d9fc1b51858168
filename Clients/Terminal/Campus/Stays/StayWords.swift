import CercaCampusAPI
import CercaText

enum StayWords {
    static let code = Phrase(en: "Room's code", es: "Código de la sala", pt: "Código da sala")
    static let codeHint = Phrase(
        en: "It is under the QR code on the poster or the screen.",
        es: "Está debajo del código QR del cartel o de la pantalla.",
        pt: "Fica abaixo do código QR do cartaz ou da tela.")
    static let isThisIt = Phrase(en: "Is this where you are?", es: "¿Estás aquí?", pt: "É aqui que você está?")
    static let closed = Phrase(
        en: "This room is closed now.", es: "Esta sala está cerrada ahora.", pt: "Esta sala está fechada agora.")
    static let full = Phrase(en: "This room is full.", es: "Esta sala está llena.", pt: "Esta sala está lotada.")
    static let checkOut = Phrase(en: "Check out", es: "Registrar salida", pt: "Fazer check-out")
    static let checkedOut = Phrase(en: "You are checked out.", es: "Registraste tu salida.", pt: "Você fez check-out.")

    static let visits = Phrase(en: "Visits", es: "Visitas", pt: "Visitas")
    static let noVisits = Phrase(
        en: "No visits yet. Check in to a room, or add one that you forgot.",
        es: "Aún no hay visitas. Registra tu llegada a una sala o agrega una que olvidaste.",
        pt: "Ainda não há visitas. Faça check-in em uma sala ou adicione uma que esqueceu.")
    static let when = Phrase(en: "When", es: "Cuándo", pt: "Quando")
    static let guests = Phrase(en: "Guests", es: "Invitados", pt: "Convidados")
    static let estimated = Phrase(en: "estimated", es: "estimado", pt: "estimado")
    static let addForgotten = Phrase(en: "Add a forgotten visit", es: "Agregar una visita", pt: "Adicionar uma visita")
    static let whichRoom = Phrase(en: "Which room?", es: "¿Qué sala?", pt: "Qual sala?")
    static let noRooms = Phrase(
        en: "The campus has no rooms yet.", es: "El campus aún no tiene salas.", pt: "O campus ainda não tem salas.")
    static let day = Phrase(en: "Day", es: "Día", pt: "Dia")
    static let timeHint = Phrase(en: "Such as 14:30", es: "Por ejemplo, 14:30", pt: "Por exemplo, 14:30")
    static let endHint = Phrase(
        en: "An earlier time means the next day.", es: "Una hora anterior se toma como del día siguiente.",
        pt: "Um horário anterior vale como do dia seguinte.")
    static let badTime = Phrase(
        en: "Write both times as hours and minutes, from 0:00 to 23:59.",
        es: "Escribe las dos horas con sus minutos, de 0:00 a 23:59.",
        pt: "Escreva os dois horários com os minutos, de 0:00 a 23:59.")
    static let added = Phrase(en: "The visit is added.", es: "Se agregó la visita.", pt: "A visita foi adicionada.")

    static func present(_ stay: Stay) -> Phrase {
        let name = stay.room.name
        return Phrase(en: "Now in \(name)", es: "Ahora en \(name)", pt: "Agora em \(name)")
    }

    static func span(of stay: Stay) -> Phrase {
        guard stay.isOver else {
            let still = Phrase(en: "still there", es: "sigues allí", pt: "ainda lá")
            return Phrase(listing: [Phrase(time: stay.start), still])
        }
        return Phrase(listing: [Phrase(from: stay.start, to: stay.end), stay.isEstimated ? estimated : nil])
    }
}
