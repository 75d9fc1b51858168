import CercaBase
import CercaText

extension Phrase {
    /// The end's date is left out when it is the start's.
    init(from start: Instant, to end: Instant) {
        let (first, last) = (Phrase(time: start), Phrase(time: end))
        let clockLength = "00:00".count
        self.init { language in
            let isOneDay = first[language].dropLast(clockLength) == last[language].dropLast(clockLength)
            return "\(first[language]) - \(isOneDay ? String(last[language].suffix(clockLength)) : last[language])"
        }
    }

    init(seconds: Int) {
        let minutes = seconds / 60
        self.init(verbatim: minutes < 60 ? "\(minutes) min" : "\(minutes / 60) h \(minutes % 60) min")
    }

    init(metres: Double) {
        let (amount, unit) = metres < 1000 ? (metres, "m") : (metres / 1000, "km")
        let tenths = Int(exactly: (amount * 10).rounded()) ?? 0
        let text = (tenths % 10 == 0 ? "\(tenths / 10)" : "\(tenths / 10).\(tenths % 10)") + " " + unit
        self.init(en: text, es: text, pt: text.replacing(".", with: ","))
    }
}
