import CercaBase

package enum Risk: String, CaseIterable, Codable, Sendable {
    case low, moderate, high, veryHigh
}

/// The traffic light: confirmed cases per 100,000 people in a recent period, against three thresholds.
package struct RiskScale: Encodable, Sendable {
    /// The rates at which moderate, high and very high begin.
    package let thresholds: [Double]
    package let period: Period

    /// Nil unless the text is three rising numbers, as in `10,50,100`.
    static func thresholds(_ text: String) -> [Double]? {
        let words = text.split(separator: ",", omittingEmptySubsequences: false)
        let numbers = words.compactMap { Double($0.trimmed) }.filter { $0 > 0 && $0 <= 100_000 }
        return words.count == 3 && numbers.count == 3 && zip(numbers, numbers.dropFirst()).allSatisfy(<) ? numbers : nil
    }

    package func risk(of place: Atlas.Place, in layer: Atlas.Layer, on day: UTCDay) -> Risk? {
        layer.figure(of: place, .confirmed, period, on: day).rate.map { rate in
            Risk.allCases[thresholds.count { rate >= $0 }]
        }
    }
}
