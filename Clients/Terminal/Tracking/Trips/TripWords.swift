import CercaBase
import CercaText
import CercaTrackingAPI

enum TripWords {
    static let title = Phrase(en: "Trips", es: "Viajes", pt: "Viagens")
    static let trip = Phrase(en: "Trip", es: "Viaje", pt: "Viagem")
    static let to = Phrase(en: "To", es: "Hasta", pt: "Para")
    static let earlier = Phrase(en: "Earlier days", es: "Días anteriores", pt: "Dias anteriores")
    static let none = Phrase(
        en: "No trips on these days. They appear when a device that is sharing moves.",
        es: "No hay viajes en estos días. Aparecen cuando se mueve un equipo que comparte su posición.",
        pt: "Não há viagens nestes dias. Elas aparecem quando um aparelho que compartilha a posição se move.")

    static func days(_ first: UTCDay, _ last: UTCDay) -> Phrase {
        Phrase { "\(Phrase(day: first)[$0]) - \(Phrase(day: last)[$0])" }
    }

    static func size(of trip: TripSummary) -> Phrase {
        let running = Phrase(en: "under way", es: "en curso", pt: "em andamento")
        return Phrase(listing: [
            Phrase(seconds: trip.seconds), Phrase(metres: Double(trip.metres)), trip.isRunning ? running : nil,
        ])
    }

    static func name(of point: TripPoint) -> Phrase {
        let number = point.number ?? 0
        let name = Phrase(en: "Point \(number)", es: "Punto \(number)", pt: "Ponto \(number)")
        return Phrase(listing: [name, Phrase(time: point.fix.time)])
    }
}
