import CercaBase

/// The headers of a contact trace, which both the simulator and the campus read.
package enum TraceColumns {
    package static let timeAliases = [
        "timestamp", "datetime", "date time", "start", "hora", "fecha y hora", "data e hora", "inicio",
    ]
    package static let metresAliases = ["meters", "metros", "distance", "distance m", "distancia", "distancia m"]
    package static let minutes = Column(
        "minutes", aliases: ["minutos", "duration min", "duracion min", "duracao min"], isRequired: false)
    /// Of a row that gives no minutes.
    package static let usualLength = Duration.minutes(5)

    package static func personAliases(_ letter: String, _ number: Int) -> [String] {
        let words = ["person", "user", "persona", "pessoa", "id", "matricula"]
        return [letter] + words.flatMap { ["\($0) \(letter)", "\($0) \(number)"] }
    }
}
