import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText

/// What a request asks to see. Whatever it leaves out is the most recent and the most detailed.
struct MapQuery: Sendable {
    let layer: Atlas.Layer
    let kind: CaseKind
    let period: Period
    let day: UTCDay

    init(_ query: Form, in atlas: Atlas) throws(Mistake) {
        func choice<Value: RawRepresentable<String> & CaseIterable>(_ name: String) throws(Mistake) -> Value? {
            guard let text = query[name], !text.isEmpty else { return nil }
            if let value = Value(rawValue: text) { return value }
            let values = Value.allCases.map(\.rawValue).joined(separator: ", ")
            let message = Phrase(
                en: "Use one of: \(values).", es: "Usa uno de estos: \(values).", pt: "Use um destes: \(values).")
            throw Mistake(message, field: name)
        }
        let asked: AreaLevel? = try choice("level")
        let usual = atlas.layers.last { !$0.days.isEmpty } ?? atlas.layers.last
        guard let layer = asked.map({ atlas[$0] }) ?? usual else { throw .notFound }
        self.layer = layer
        let kind: CaseKind? = try choice("kind")
        self.kind = kind ?? CaseKind.allCases.first { layer.days[$0] != nil } ?? .confirmed
        let period: Period? = try choice("period")
        self.period = period ?? .all
        let latest = layer.days[self.kind]?.upperBound ?? layer.days.values.map(\.upperBound).max()
        day = (query["day"] ?? "").isEmpty ? latest ?? UTCDay(number: 0) : try query.day("day")
    }

    /// Without an id, the whole release.
    func place(_ id: String?) throws(Mistake) -> Atlas.Place {
        guard let id, !id.isEmpty else { return layer.whole }
        guard let place = layer.places.first(where: { $0.id == id }) else { throw .notFound }
        return place
    }

    var form: Form {
        Form(["level": layer.level.rawValue, "kind": kind.rawValue, "period": period.rawValue, "day": "\(day)"])
    }

    func figure(of place: Atlas.Place, _ kind: CaseKind) -> Figure { layer.figure(of: place, kind, period, on: day) }

    /// By `CaseKind.rawValue`, for the kinds that the level has.
    func figures(of place: Atlas.Place) -> [String: Figure] {
        Dictionary(uniqueKeysWithValues: layer.days.keys.map { ($0.rawValue, figure(of: place, $0)) })
    }
}
