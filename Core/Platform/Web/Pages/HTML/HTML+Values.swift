import CercaBase
import CercaText

extension HTML.StringInterpolation {
    /// With the reader's mark between thousands.
    package mutating func appendInterpolation(number: Int) {
        appendInterpolation(
            Phrase(en: number.grouped, es: number.grouped, pt: number.grouped.replacing(",", with: ".")))
    }

    package mutating func appendInterpolation(day: UTCDay) {
        appendInterpolation(#"<time datetime="\#(day.description)">\#(day.phrase)</time>"# as HTML)
    }

    /// In UTC, which the page's script turns into the reader's own time.
    package mutating func appendInterpolation(time: Instant) {
        let text: HTML = "\(time.day.phrase), \(time.timeOfDay.prefix(5)) UTC"
        appendInterpolation(#"<time datetime="\#(time.description)" data-local>\#(text)</time>"# as HTML)
    }
}

extension UTCDay {
    private static let months = Phrase(
        en: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", es: "ene feb mar abr may jun jul ago sep oct nov dic",
        pt: "jan fev mar abr mai jun jul ago set out nov dez")

    /// Such as `5 Mar 2021`.
    package var phrase: Phrase {
        let date = components
        return Phrase { "\(date.day) \(Self.months[$0].split(separator: " ")[date.month - 1]) \(date.year)" }
    }
}
