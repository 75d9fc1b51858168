import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

// A position as people type it, for places and check-ins alike.

extension HTML {
    static func positionFields(_ place: Place?) -> HTML {
        let latitude = Field("latitude", Say.latitude, hint: Say.south).text(place.map { String($0.latitude) } ?? "")
        let longitude = Field("longitude", Say.longitude, hint: Say.west).text(place.map { String($0.longitude) } ?? "")
        return "\(latitude)\(longitude)"
    }
}

extension Form {
    /// With a decimal point or comma.
    func decimal(_ name: String) throws(Mistake) -> Double {
        let text = try text(name, limit: 40).replacing(",", with: ".").replacing("−", with: "-")
        guard let number = Double(text), number.isFinite else { throw Mistake(Say.notANumber, field: name) }
        return number
    }
}

extension Mistake {
    static func checkPosition(latitude: Double, longitude: Double) throws(Mistake) {
        guard abs(latitude) <= 90 else { throw Mistake(Say.within(90), field: "latitude") }
        guard abs(longitude) <= 180 else { throw Mistake(Say.within(180), field: "longitude") }
        guard latitude != 0 || longitude != 0 else { throw Mistake(Say.zero, field: "latitude") }
    }
}

private enum Say {
    static let latitude = Phrase(en: "Latitude", es: "Latitud", pt: "Latitude")
    static let longitude = Phrase(en: "Longitude", es: "Longitud", pt: "Longitude")
    static let south = Phrase(
        en: "In degrees, negative to the south: -0.2298", es: "En grados, negativa al sur: -0.2298",
        pt: "Em graus, negativa ao sul: -0,2298")
    static let west = Phrase(
        en: "In degrees, negative to the west: -78.5249", es: "En grados, negativa al oeste: -78.5249",
        pt: "Em graus, negativa a oeste: -78,5249")
    static let notANumber = Phrase(
        en: "Write only a number, such as 12.5.", es: "Escribe solo un número, como 12.5.",
        pt: "Escreva só um número, como 12,5.")
    static let zero = Phrase(
        en: "0, 0 is what a receiver says when it has no position. Give the real one.",
        es: "0, 0 es lo que dice un receptor sin posición. Indica la real.",
        pt: "0, 0 é o que um receptor diz quando não tem posição. Informe a real.")

    static func within(_ degrees: Int) -> Phrase {
        Phrase(
            en: "Give a number from -\(degrees) to \(degrees).", es: "Indica un número entre -\(degrees) y \(degrees).",
            pt: "Informe um número entre -\(degrees) e \(degrees).")
    }
}
