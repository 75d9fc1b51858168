import CercaBase
import CercaHTTPTypes
import CercaLocalTime
import CercaPages
import CercaText

/// The days that a query's `from` and `to` ask for, both included. Either may be left out.
struct DateRange: Sendable {
    static let query = ["from": "The first day, as YYYY-MM-DD in the service's time zone.", "to": "The last day."]

    let from: UTCDay?
    let to: UTCDay?

    init(from: UTCDay? = nil, to: UTCDay? = nil) throws(Mistake) {
        if let from, let to, from > to {
            let message = Phrase(
                en: "The first day is after the last. Swap them.",
                es: "El primer día es posterior al último. Intercámbialos.",
                pt: "O primeiro dia é depois do último. Troque-os.")
            throw Mistake(message, field: "from")
        }
        self.from = from
        self.to = to
    }

    init(_ query: Form) throws(Mistake) {
        let from = (query["from"] ?? "").isEmpty ? nil : try query.day("from")
        let to = (query["to"] ?? "").isEmpty ? nil : try query.day("to")
        try self.init(from: from, to: to)
    }

    /// What is left out has no end.
    func period(in time: LocalTime) -> Range<Instant> {
        let start = from.map(time.start) ?? Instant(seconds: 0)
        return start..<max(start, to.map { time.start(of: $0.next) } ?? Instant(milliseconds: .max))
    }

    /// `length` days, unless both ends are given. With neither, they end on `latest`.
    func days(_ length: Int, upTo latest: UTCDay, limit: Int) throws(Mistake) -> ClosedRange<UTCDay> {
        let last = to ?? from?.advanced(by: length - 1) ?? latest
        let first = from ?? last.advanced(by: 1 - length)
        guard first.distance(to: last) < limit else {
            let message = Phrase(
                en: "Choose at most \(limit) days at a time.", es: "Elige como máximo \(limit) días a la vez.",
                pt: "Escolha no máximo \(limit) dias por vez.")
            throw Mistake(message, field: "from")
        }
        return first...last
    }

    /// The two fields, for a form that is sent by GET.
    func fields(isOptional: Bool = false) -> HTML {
        let first = Field("from", Phrase(en: "From", es: "Desde", pt: "De"), isOptional: isOptional)
        let last = Field("to", Phrase(en: "To", es: "Hasta", pt: "Até"), isOptional: isOptional)
        return "\(first.text(from?.description ?? "", kind: .date))\(last.text(to?.description ?? "", kind: .date))"
    }
}
