import CercaBase

/// The map's areas, and which of them a code in a table means.
struct Gazetteer: Sendable {
    private struct Index {
        var codes: [AreaCode: Int] = [:]
        /// Nil for a name that several areas share.
        var names: [AreaCode: Int?] = [:]

        init(_ areas: [AreaSet.Area]) {
            for (position, area) in areas.enumerated() {
                codes[AreaCode(area.id)] = position
                let name = AreaCode(area.name)
                names.updateValue(names.keys.contains(name) ? nil : position, forKey: name)
            }
        }

        subscript(code: AreaCode) -> Int? { codes[code] ?? names[code].flatMap(\.self) }
    }

    /// The areas of each level that has any.
    let sets: [AreaLevel: AreaSet]
    /// For each municipality, the position of its state.
    let parents: [Int?]
    private let states: Index
    private let municipalities: Index
    /// The lengths of the two levels' codes, where each municipality's begins with its state's.
    private let widths: (state: Int, municipality: Int)?

    init(_ outlines: [AreaLevel: AreaSet]) {
        var sets = outlines
        if sets[.state] == nil, let set = sets[.municipality], !set.parents.isEmpty {
            sets[.state] = AreaSet(isMexican: set.isMexican, step: set.step, areas: set.parents)
        }
        let areas = sets[.municipality]?.areas ?? []
        let states = Index(sets[.state]?.areas ?? [])
        self.sets = sets
        self.states = states
        municipalities = Index(areas)
        parents = areas.map { $0.parent.flatMap { states[AreaCode($0)] } }
        let lengths = Set(areas.map { [$0.id.hasPrefix($0.parent ?? "") ? $0.parent?.count ?? 0 : 0, $0.id.count] })
        if sets.values.contains(where: \.isMexican) {
            widths = (2, 5)
        } else {
            widths = lengths.first.flatMap { lengths.count == 1 && $0[0] > 0 ? ($0[0], $0[1]) : nil }
        }
    }

    /// Those that have areas, the larger first.
    var levels: [AreaLevel] { AreaLevel.allCases.filter { sets[$0] != nil } }

    var isMexican: Bool { sets.values.contains(where: \.isMexican) }

    subscript(level: AreaLevel) -> [AreaSet.Area] { sets[level]?.areas ?? [] }

    /// By its code or, failing that, by a name that no other area of the level has.
    func position(of code: AreaCode, at level: AreaLevel) -> Int? {
        level == .state ? states[code] : municipalities[code]
    }

    /// The state of a municipality that is not on the map, such as `02999`, as far as its code shows.
    func state(around code: AreaCode) -> Int? {
        guard let widths, let id = code.number?.padded(to: widths.municipality), id.count == widths.municipality
        else { return nil }
        return states.codes[AreaCode(String(id.prefix(widths.state)))]
    }

    /// The level that more of a table's codes belong to.
    func level(of codes: [AreaCode]) -> AreaLevel {
        codes.count { states[$0] != nil } > codes.count { municipalities[$0] != nil } ? .state : .municipality
    }

    /// States, if most of the new areas are what the municipalities have as parents.
    func level(ofOutlines codes: [AreaCode]) -> AreaLevel {
        level(of: codes) == .state && codes.count { states[$0] != nil } * 2 > codes.count ? .state : .municipality
    }

    /// Whether what are now the municipalities are in fact the parents of a new set.
    func holdsParents(of set: AreaSet) -> Bool {
        let found = set.parents.count { municipalities[AreaCode($0.id)] != nil }
        return sets[.state] == nil && found * 2 > max(set.parents.count, self[.municipality].count)
    }
}
