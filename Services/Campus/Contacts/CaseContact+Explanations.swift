import CercaBase
import CercaCampusAPI
import CercaLocalTime
import CercaPages
import CercaText

extension CaseContact {
    /// Why they are listed, the strongest reason first.
    func explanations(in time: LocalTime) -> [Phrase] {
        let byHand = metOn.map { day in
            let date = day.phrase
            return Phrase(
                en: "Added by an officer: met on \(date[.english])",
                es: "Agregado a mano: se vieron el \(date[.spanish])",
                pt: "Adicionado à mão: encontro em \(date[.portuguese])")
        }
        return [byHand].compactMap { $0 } + reasons.map { $0.explanation(in: time) }
    }

    /// How much the strongest reason shows.
    var weight: (title: Phrase, tone: HTML.Tone)? {
        let kinds = reasons.map(\.kind)
        if reasons.contains(where: { $0.metres != nil }) {
            return (Phrase(en: "Distance known", es: "Distancia conocida", pt: "Distância conhecida"), .bad)
        }
        if kinds.contains(.residence) {
            return (Phrase(en: "Same home", es: "Misma vivienda", pt: "Mesma moradia"), .bad)
        }
        if kinds.contains(.encounter) || metOn != nil {
            return (
                Phrase(en: "Met, distance unknown", es: "Encuentro sin distancia", pt: "Encontro sem distância"), .warn
            )
        }
        if kinds.contains(.room) {
            return (Phrase(en: "Weaker: same room", es: "Más débil: misma sala", pt: "Mais fraco: mesma sala"), .plain)
        }
        guard !kinds.isEmpty else { return nil }
        return (Phrase(en: "Weakest: timetable", es: "Lo más débil: horario", pt: "O mais fraco: horário"), .plain)
    }
}

extension Reason {
    fileprivate func explanation(in time: LocalTime) -> Phrase {
        // Rounded down, so that a time under the threshold never reads as reaching it.
        let length = seconds < 60 ? "\(seconds) s" : "\(seconds / 60) min"
        let what =
            switch kind {
            case .residence:
                Phrase(en: "Both live in \(place)", es: "Ambos viven en \(place)", pt: "Ambos moram em \(place)")
            case .encounter: meeting(lasting: length)
            case .room:
                Phrase(en: "\(length) in \(place)", es: "\(length) en \(place)", pt: "\(length) em \(place)")
            case .lesson:
                Phrase(
                    en: "\(length) presumed in the class \(place)", es: "\(length) supuestos en la clase \(place)",
                    pt: "\(length) presumidos na aula \(place)")
            }
        guard kind != .residence else { return what }
        let (firstDay, lastDay) = (time.day(of: first), time.day(of: max(first, last - .milliseconds(1))))
        let estimated = Phrase(en: " (times estimated)", es: " (horas estimadas)", pt: " (horários estimados)")
        return Phrase { language in
            let when =
                firstDay == lastDay
                ? "\(time.phrase(for: first)[language])–\(time.clock(at: last))"
                : "\(firstDay.phrase[language]) – \(lastDay.phrase[language])"
            return "\(what[language]), \(when)\(isEstimated ? estimated[language] : "")"
        }
    }

    private func meeting(lasting length: String) -> Phrase {
        guard let metres else {
            return Phrase(en: "Met for \(length)", es: "Se vieron \(length)", pt: "Encontro de \(length)")
        }
        let point = ((metres * 100).rounded() / 100).description
        let distance = point.hasSuffix(".0") ? String(point.dropLast(2)) : point
        return Phrase(
            en: "Met for \(length), as near as \(distance) m", es: "Se vieron \(length), hasta a \(distance) m",
            pt: "Encontro de \(length), a até \(distance.replacing(".", with: ",")) m")
    }
}
