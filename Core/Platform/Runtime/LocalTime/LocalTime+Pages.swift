import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText

extension LocalTime {
    /// Such as `14:05`.
    package func clock(at instant: Instant) -> String { String((instant + offset(at: instant)).timeOfDay.prefix(5)) }

    /// Such as `5 Mar 2021, 14:05`.
    package func phrase(for instant: Instant) -> Phrase {
        Phrase { "\(day(of: instant).phrase[$0]), \(clock(at: instant))" }
    }

    /// The value of an input of type `datetime-local`.
    package func fieldValue(for instant: Instant) -> String { "\(day(of: instant))T\(clock(at: instant))" }
}

extension Form {
    /// What an input of type `datetime-local` sent.
    package func instant(_ name: String, in place: LocalTime) throws(Mistake) -> Instant {
        let text = try text(name).replacing(" ", with: "T")
        guard let clock = Instant(iso8601: text + ":00Z") ?? Instant(iso8601: text + "Z") else {
            let message = Phrase(
                en: "Write a real date and time as YYYY-MM-DD HH:MM.",
                es: "Escribe una fecha y hora reales como AAAA-MM-DD HH:MM.",
                pt: "Escreva uma data e hora reais como AAAA-MM-DD HH:MM.")
            throw Mistake(message, field: name)
        }
        return place.instant(showing: clock)
    }
}
