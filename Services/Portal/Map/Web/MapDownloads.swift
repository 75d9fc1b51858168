import CercaBase
import CercaTables

/// The map's numbers as CSV. An empty cell is no data.
enum MapDownloads {
    /// A row for each area, and one for the cases that are in none, so that each column adds up to its total.
    static func areas(_ query: MapQuery, in atlas: Atlas, risk: RiskScale) -> [UInt8] {
        let kinds = CaseKind.allCases.filter { query.layer.days[$0] != nil }
        let counts = kinds.flatMap { ["\($0)", "\($0)_per_100000"] }
        var table = CSVWriter(header: ["area", "name", "state", "as_of", "days", "population"] + counts + ["risk"])
        let when: [CSVWriter.Cell] = [.text(query.day.description), .text(query.period.rawValue)]
        for place in query.layer.places {
            let figures = kinds.map { query.figure(of: place, $0) }.flatMap {
                [cell($0.count), $0.rate.map(CSVWriter.Cell.number) ?? .empty]
            }
            let light = risk.risk(of: place, in: query.layer, on: query.day)?.rawValue
            let names: [CSVWriter.Cell] = [
                .text(place.id), .text(place.name), .text(atlas.parentName(of: place) ?? ""),
            ]
            table.add(names + when + [cell(place.population)] + figures + [.text(light ?? "")])
        }
        let rest = kinds.flatMap { [cell(query.figure(of: query.layer.whole, $0).unassigned), .empty] }
        table.add(["unassigned", .empty, .empty] + when + [.empty] + rest + [.empty])
        return table.bytes
    }

    /// A row for each day, with its new cases.
    static func days(of place: Atlas.Place, in layer: Atlas.Layer) -> [UInt8] {
        let kinds = CaseKind.allCases.filter { layer.days[$0] != nil }
        var table = CSVWriter(header: ["area", "date"] + kinds.map(\.rawValue))
        guard let first = layer.days.values.map(\.lowerBound).min(),
            let last = layer.days.values.map(\.upperBound).max()
        else { return table.bytes }
        for day in first...last {
            let counts = kinds.map { kind in
                let isKnown = layer.days[kind]?.contains(day) == true && place.counts[kind]?.isKnown(on: day) == true
                return cell(isKnown ? place.counts[kind]?[day] : nil)
            }
            table.add([.text(place.id.isEmpty ? "all" : place.id), .text(day.description)] + counts)
        }
        return table.bytes
    }

    private static func cell(_ count: Int?) -> CSVWriter.Cell { count.map(CSVWriter.Cell.integer) ?? .empty }
}
