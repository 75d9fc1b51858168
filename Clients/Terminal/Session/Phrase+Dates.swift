import CercaBase
import CercaText
import Glibc

extension Phrase {
    private static let months = Phrase(
        en: "January February March April May June July August September October November December",
        es: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        pt: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro")

    private static func month(_ number: Int, in language: Language) -> Substring {
        months[language].split(separator: " ")[number.clamped(to: 1...12) - 1]
    }

    /// One of the protocols' days, which are UTC's.
    init(day: UTCDay) {
        let date = day.components
        self.init { language in
            [String(date.day), String(Self.month(date.month, in: language)), String(date.year)]
                .joined(separator: language == .english ? " " : " de ")
        }
    }

    /// In the user's time zone. It is never "5 minutes ago", which only a ticking screen could keep true.
    init(time: Instant) {
        var (seconds, local) = (time_t(time.seconds), tm())
        localtime_r(&seconds, &local)
        let clock = "\(Int(local.tm_hour).padded(to: 2)):\(Int(local.tm_min).padded(to: 2))"
        self.init { "\(local.tm_mday) \(Self.month(Int(local.tm_mon) + 1, in: $0).prefix(3)), \(clock)" }
    }

    init(daysAgo days: Int) {
        switch days {
        case ...0: self.init(en: "today", es: "hoy", pt: "hoje")
        case 1: self.init(en: "1 day ago", es: "hace 1 día", pt: "há 1 dia")
        default: self.init(en: "\(days) days ago", es: "hace \(days) días", pt: "há \(days) dias")
        }
    }

    init(day: UTCDay, daysAgo: Int) {
        let (date, since) = (Phrase(day: day), Phrase(daysAgo: daysAgo))
        self.init { "\(date[$0]) (\(since[$0]))" }
    }
}
