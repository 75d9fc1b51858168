import CercaBase

// A row for a whole state or country repeats the rows of its parts. Only what it has beyond them is kept.
extension CaseSet {
    private static let nationNames = ["nacional", "national", "nation", "país", "country"].map { AreaCode($0) }

    mutating func keepOnlyRemaindersOfSubtotals(on gazetteer: Gazetteer) {
        let isMexican = isMexican || gazetteer.isMexican
        if level == .municipality {
            var (wholes, parts): ([Int: AreaCode], [Int: Set<AreaCode>]) = ([:], [:])
            for code in series.map(\.code) {
                if let place = gazetteer.position(of: code, at: .municipality) {
                    if let state = gazetteer.parents[place] { parts[state, default: []].insert(code) }
                } else if let state = gazetteer.position(of: code, at: .state) {
                    wholes[state] = code
                } else if let state = gazetteer.state(around: code) {
                    // INEGI gives each state as its municipality 000.
                    if isMexican, code.number?.isMultiple(of: 1000) == true {
                        wholes[state] = code
                    } else {
                        parts[state, default: []].insert(code)
                    }
                }
            }
            for (state, code) in wholes { keepRemainder(of: code, beyond: parts[state] ?? [], isSurelyTotal: false) }
        }
        let nation = series.map(\.code).first { code in
            (isMexican && code.number == 0)
                || (Self.nationNames.contains(code) && gazetteer.position(of: code, at: level) == nil)
        }
        if let nation {
            keepRemainder(of: nation, beyond: Set(series.map(\.code)).subtracting([nation]), isSurelyTotal: true)
        }
    }

    /// A row that has less than its parts may be the cases whose place is unknown, and then stays as it is.
    private mutating func keepRemainder(of whole: AreaCode, beyond parts: Set<AreaCode>, isSurelyTotal: Bool) {
        guard !parts.isEmpty, let index = series.firstIndex(where: { $0.code == whole }) else { return }
        var rest = series[index].counts
        for part in series where parts.contains(part.code) { rest.add(part.counts, times: -1) }
        guard isSurelyTotal || rest.total >= 0 else { return }
        series[index] = Series(code: whole, population: nil, counts: rest)
        if rest.total <= 0 { series.remove(at: index) }
    }
}
