import CercaGeo

/// INEGI's codes: two digits for a state, and three more for a municipality.
enum Mexico {
    static let stateNames = [
        "Aguascalientes", "Baja California", "Baja California Sur", "Campeche", "Coahuila", "Colima", "Chiapas",
        "Chihuahua", "Ciudad de México", "Durango", "Guanajuato", "Guerrero", "Hidalgo", "Jalisco",
        "Estado de México", "Michoacán", "Morelos", "Nayarit", "Nuevo León", "Oaxaca", "Puebla", "Querétaro",
        "Quintana Roo", "San Luis Potosí", "Sinaloa", "Sonora", "Tabasco", "Tamaulipas", "Tlaxcala", "Veracruz",
        "Yucatán", "Zacatecas",
    ]

    static func name(ofState code: AreaCode) -> String? {
        code.number.flatMap { (1...stateNames.count).contains($0) ? stateNames[$0 - 1] : nil }
    }

    static func state(ofMunicipality code: AreaCode) -> AreaCode? {
        code.number.flatMap { (1...stateNames.count).contains($0 / 1000) ? AreaCode(number: $0 / 1000) : nil }
    }

    /// Municipalities 997 to 999 and states 97 to 99 stand for "not applicable", "not known" and "not stated".
    static func meansUnknown(_ code: AreaCode) -> Bool {
        guard let number = code.number else { return true }
        return number < 1000 ? name(ofState: code) == nil : state(ofMunicipality: code) == nil || number % 1000 >= 997
    }

    static func surrounds(_ bounds: Bounds) -> Bool {
        bounds.longitudes.clamped(to: -119 ... -86) == bounds.longitudes
            && bounds.latitudes.clamped(to: 14...33) == bounds.latitudes
    }
}
