import CercaBase

/// The areas of one level, as one GeoJSON file gave them.
struct AreaSet: Codable, Sendable {
    struct Area: Codable, Sendable {
        /// As people write it, with its leading zeros.
        let id: String
        let name: String
        var parent: String?
        var population: Int?
        /// Encoded polylines.
        var rings: [String] = []
    }

    let isMexican: Bool
    /// The millionths of a degree in one unit of the rings.
    let step: Int
    var areas: [Area]
    /// The areas' parents, drawn from them. They serve until states are imported.
    var parents: [Area] = []
    /// What the page calls the source of the areas' own populations.
    var label: String?
}

struct PopulationSet: Codable, Sendable {
    /// What the page calls it, such as `2020 census`.
    let label: String
    /// By `AreaCode.rawValue`.
    let people: [String: Int]
}

/// The newest release of one kind of case at one level.
struct CaseSet: Codable, Sendable {
    struct Series: Codable, Sendable {
        let code: AreaCode
        var population: Int?
        var counts: DailyCounts
    }

    let kind: CaseKind
    var level: AreaLevel
    let firstDay: UTCDay
    let lastDay: UTCDay
    /// Whether the codes are known to be INEGI's.
    let isMexican: Bool
    /// Whether it was counted from a row per person. An area without a row then had no cases, if its state has rows.
    let isFromRecords: Bool
    var series: [Series]
}

/// All that the map is drawn from, or the part of it that an import brings.
struct Datasets: Sendable {
    var outlines: [AreaLevel: AreaSet] = [:]
    var population: PopulationSet?
    var cases: [CaseSet] = []
}
