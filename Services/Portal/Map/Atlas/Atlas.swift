import CercaBase
import CercaCryptography
import CercaText

/// The datasets joined together, ready to be asked about any area and day.
package struct Atlas: Sendable {
    package struct Place: Sendable {
        package let id: String
        package let name: String
        /// The position of its state.
        package var parent: Int?
        package var population: Int?
        /// A kind that is absent has no data.
        var counts: [CaseKind: DailyCounts] = [:]
        /// The part of `counts` that is in none of its smaller areas.
        var unassigned: [CaseKind: DailyCounts] = [:]
    }

    /// Where the denominators of the rates come from.
    package enum PopulationSource: Equatable, Sendable {
        case named(String)
        case caseFile
    }

    package struct Layer: Sendable {
        package let level: AreaLevel
        package var places: [Place]
        /// Everything in the release, whether or not it is on the map.
        package var whole = Place(id: "", name: "")
        /// The days that each kind's release covers.
        package var days: [CaseKind: ClosedRange<UTCDay>] = [:]
        package var populationSource: PopulationSource?
    }

    /// The levels that have areas, the larger first.
    package private(set) var layers: [Layer] = []
    package let entries: [MapStore.Entry]
    /// It changes whenever anything that the map shows does.
    let version: String
    let gazetteer: Gazetteer

    init(_ datasets: Datasets, entries: [MapStore.Entry]) {
        self.entries = entries
        version = SHA256.hash(entries.flatMap { "\($0.name) \($0.digest) \($0.isInvented)".utf8 }).prefix(8).hex
        gazetteer = Gazetteer(datasets.outlines)
        layers = gazetteer.levels.map { level in
            let places = gazetteer[level].enumerated().map { position, area in
                Place(id: area.id, name: area.name, parent: level == .state ? nil : gazetteer.parents[position])
            }
            return Layer(level: level, places: places)
        }
        for kind in CaseKind.allCases {
            let distributions = datasets.cases.filter { $0.kind == kind }.map { Distribution($0, on: gazetteer) }
            for index in layers.indices { layers[index].take(bestOf: distributions) }
        }
        for index in layers.indices { layers[index] = populated(layers[index], from: datasets) }
    }

    package subscript(level: AreaLevel) -> Layer? { layers.first { $0.level == level } }

    package var isInvented: Bool { entries.contains(where: \.isInvented) }

    package func parentName(of place: Place) -> String? {
        place.parent.flatMap { self[.state]?.places[$0].name }
    }

    /// One source serves a whole level, so that the page can say which: a table, the case file, or the outlines.
    private func populated(_ layer: Layer, from datasets: Datasets) -> Layer {
        var sources: [(source: PopulationSource, people: [(String, Int?)])] = []
        if let set = datasets.population { sources.append((.named(set.label), set.people.map { ($0, $1) })) }
        sources.append((.caseFile, datasets.cases.flatMap(\.series).map { ($0.code.rawValue, $0.population) }))
        for set in [layer.level, .municipality].compactMap({ datasets.outlines[$0] }) {
            sources.append((.named(set.label ?? ""), set.areas.map { (AreaCode($0.id).rawValue, $0.population) }))
        }
        var layer = layer
        for (source, people) in sources {
            let known = people.compactMap { code, count in count.map { (code, $0) } }
            let populations = Populations(Dictionary(known) { first, _ in first }, on: gazetteer)
            guard !populations[layer.level].isEmpty else { continue }
            let incomplete = layer.level == .state ? statesLackingParts(in: populations) : []
            for (position, count) in populations[layer.level] where !incomplete.contains(position) {
                layer.places[position].population = count
            }
            layer.populationSource = source
            layer.whole.population = layer.populationOfWhole
            break
        }
        return layer
    }

    /// A sum that leaves out a municipality with cases would make its state's rate too high.
    private func statesLackingParts(in populations: Populations) -> Set<Int> {
        let lacking = (self[.municipality]?.places ?? []).enumerated().filter { position, place in
            populations[.municipality][position] == nil && place.counts.values.contains { $0.total != 0 }
        }
        return populations.summed.intersection(lacking.compactMap(\.element.parent))
    }
}

extension Atlas.Layer {
    /// States have a file of their own if there is one, unless the municipalities' is newer.
    fileprivate mutating func take(bestOf distributions: [Distribution]) {
        func rank(_ candidate: Distribution) -> (UTCDay, Int) {
            (candidate.set.lastDay, candidate.set.level == level ? 1 : 0)
        }
        let usable = distributions.filter { level == .state || $0.level == .municipality }
        guard let best = usable.max(by: { rank($0) < rank($1) }) else { return }
        let kind = best.set.kind
        var rest = best.total
        for (position, counts) in best[level] {
            places[position].counts[kind] = counts
            places[position].unassigned[kind] = level == .state ? best.unassignedInStates[position] : nil
            rest.add(counts, times: -1)
        }
        (whole.counts[kind], whole.unassigned[kind]) = (best.total, rest)
        days[kind] = best.set.firstDay...best.set.lastDay
    }

    /// Of the areas that have data. Nil when so many cases lie outside them that a rate would mislead.
    fileprivate var populationOfWhole: Int? {
        let counted = places.filter { !$0.counts.isEmpty && $0.population != nil }
        let isFair = whole.counts.allSatisfy { kind, counts in
            counted.reduce(0) { $0 + ($1.counts[kind]?.total ?? 0) } * 10 >= counts.total * 9
        }
        return isFair && !counted.isEmpty ? counted.compactMap(\.population).reduce(0, +) : nil
    }
}
