import CercaBase
import Glibc

/// The round numbers at which the map's colour steps up. They hold for every day, so that days can be compared.
struct Shading: Encodable {
    /// Most areas have few cases, so the upper classes are narrow enough for the worst to stand out.
    private static let quantiles = [0.25, 0.5, 0.72, 0.88, 0.97]
    private static let sampledDays = 12

    let counts: [Double]
    let rates: [Double]

    init(_ layer: Atlas.Layer, _ kind: CaseKind, _ period: Period) {
        let days = layer.days[kind].map { days in
            let step = period == .all ? days.count : days.count / Self.sampledDays + 1
            return Array(stride(from: days.upperBound, through: days.lowerBound, by: -step))
        }
        let figures = (days ?? []).flatMap { day in layer.places.map { layer.figure(of: $0, kind, period, on: day) } }
        counts = Self.breaks(in: figures.compactMap { $0.count.map(Double.init) }, least: 2)
        rates = Self.breaks(in: figures.compactMap(\.rate), least: 0.1)
    }

    private static func breaks(in values: [Double], least: Double) -> [Double] {
        let sorted = values.filter { $0 > 0 }.sorted()
        guard let lowest = sorted.first, let highest = sorted.last else { return [] }
        // Areas that are much alike need a second digit to be told apart.
        let digits = highest < lowest * 20 ? 2.0 : 1.0
        let rounded = quantiles.map { quantile in
            let value = sorted[Int(Double(sorted.count - 1) * quantile)]
            let unit = max(pow(10, floor(log10(value)) + 1 - digits), least < 1 ? least : 1)
            return max(((value / unit).rounded() * unit * 10).rounded() / 10, least)
        }
        return Set(rounded).sorted()
    }
}
