/// One source's populations, spread over the map. A state without a figure of its own has the sum of its parts.
struct Populations {
    private var municipalities: [Int: Int] = [:]
    private var states: [Int: Int] = [:]
    /// The states whose figure is such a sum.
    private(set) var summed: Set<Int> = []

    /// `people` is by `AreaCode.rawValue`, and may mix the two levels.
    init(_ people: [String: Int], on gazetteer: Gazetteer) {
        var sums: [Int: Int] = [:]
        let entries = people.sorted { $0.key < $1.key }.map { (code: AreaCode(rawValue: $0), count: $1) }
        let isOfStates = gazetteer.level(of: entries.map(\.code)) == .state
        for (code, count) in entries {
            let namedState = gazetteer.position(of: code, at: .state)
            if let place = gazetteer.position(of: code, at: .municipality), !isOfStates || namedState == nil {
                municipalities[place] = count
                if let state = gazetteer.parents[place] { sums[state, default: 0] += count }
            } else if let namedState {
                states[namedState] = count
            } else if let state = gazetteer.state(around: code) {
                // The census gives each state's total as its municipality 000.
                let isTotal = gazetteer.isMexican && code.number?.isMultiple(of: 1000) == true
                if isTotal { states[state] = count } else { sums[state, default: 0] += count }
            }
        }
        summed = Set(sums.keys).subtracting(states.keys)
        states.merge(sums) { own, _ in own }
    }

    /// By position in the gazetteer.
    subscript(level: AreaLevel) -> [Int: Int] { level == .state ? states : municipalities }
}
