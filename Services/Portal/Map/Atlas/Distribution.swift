/// One set of cases spread over the map. Nothing is lost: what fits no area stays in the larger one around it.
struct Distribution {
    /// By position in the gazetteer. An area that is absent has no data, which is not the same as no cases.
    private(set) var municipalities: [Int: DailyCounts] = [:]
    private(set) var states: [Int: DailyCounts] = [:]
    /// The part of each state's cases that is in none of its municipalities.
    private(set) var unassignedInStates: [Int: DailyCounts] = [:]
    private(set) var total = DailyCounts()
    /// The series that fit no area of the set's own level, or of the only level that the map has.
    private(set) var strays: [CaseSet.Series] = []
    let set: CaseSet
    let level: AreaLevel

    init(_ set: CaseSet, on gazetteer: Gazetteer) {
        self.set = set
        // The outlines may have come after the cases, and show only now which level these are.
        let isOfStates = set.level == .state || gazetteer.level(of: set.series.map(\.code)) == .state
        level = gazetteer.levels.count == 1 ? gazetteer.levels[0] : isOfStates ? .state : .municipality
        for series in set.series {
            total.add(series.counts)
            let municipality = level == .state ? nil : gazetteer.position(of: series.code, at: .municipality)
            let state =
                municipality.map { gazetteer.parents[$0] }
                ?? gazetteer.position(of: series.code, at: .state) ?? gazetteer.state(around: series.code)
            if let state { states[state, default: DailyCounts()].add(series.counts) }
            if let municipality {
                municipalities[municipality, default: DailyCounts()].add(series.counts)
            } else if level == .municipality || state == nil {
                strays.append(series)
                if let state { unassignedInStates[state, default: DailyCounts()].add(series.counts) }
            }
        }
        guard set.isFromRecords else { return }
        for (municipality, state) in gazetteer.parents.enumerated() where state.flatMap({ states[$0] }) != nil {
            municipalities[municipality] = municipalities[municipality] ?? DailyCounts()
        }
    }

    subscript(level: AreaLevel) -> [Int: DailyCounts] { level == .state ? states : municipalities }
}
