import CercaText

package enum CaseKind: String, CaseIterable, Codable, Sendable {
    case confirmed, suspected, negative, deaths

    /// The kind that a file's name announces, as in `Casos_Diarios_Municipio_Defunciones_20200512.csv`.
    init?(announcedBy path: String) {
        let name = path.split(separator: "/").last?.folded ?? ""
        // The deaths among confirmed cases are often named with both words.
        let order: [CaseKind] = [.deaths, .suspected, .negative, .confirmed]
        guard let kind = order.first(where: { $0.stems.contains { name.contains($0) } }) else { return nil }
        self = kind
    }

    var index: Int {
        switch self {
        case .confirmed: 0
        case .suspected: 1
        case .negative: 2
        case .deaths: 3
        }
    }

    private var stems: [String] {
        switch self {
        case .confirmed: ["confirm"]
        case .suspected: ["sospech", "suspe"]
        case .negative: ["negativ"]
        case .deaths: ["defunc", "death", "muert", "obito", "morte", "fallec", "deceso"]
        }
    }
}

/// The map's two sizes of area. Other countries' regions and districts take the same two places.
package enum AreaLevel: String, CaseIterable, Codable, Sendable {
    case state, municipality

    var plural: String { self == .state ? "states" : "municipalities" }
}
