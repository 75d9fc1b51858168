import CercaBase
import CercaTables

/// Reads how many people live in each area.
enum PopulationTable {
    static let names = [
        "población", "população", "pobtot", "población total", "total population", "população total", "pob", "pop",
        "pob_total", "habitantes", "inhabitants", "residents", "people",
    ]
    private static let population = Column("population", orElse: names)

    static func read(_ request: ImportRequest, into report: inout ImportReport) throws -> PopulationSet {
        var people: [String: Int] = [:]
        for path in request.paths {
            let table = try request.open(path, anyOf: [AreaColumns.columns + [population]])
            let areas = AreaColumns(table)
            let intake = try Intake(reading: table, for: request) { row in
                let code = AreaCode(try areas.text(in: row)).rawValue
                guard let count = try row.population(population) else {
                    throw row.failure(in: population, "is empty, but it needs a value")
                }
                guard let earlier = people[code] else {
                    guard people.count < 2 * MapLimits.areas else {
                        throw Intake.Stop(
                            reason: "there are more than the limit of \((2 * MapLimits.areas).grouped) areas")
                    }
                    people[code] = count
                    return .accepted
                }
                guard earlier == count else {
                    throw row.failure(in: areas.area, "already has another population; keep one row for it")
                }
                return .duplicate
            }
            report.add(intake)
        }
        return PopulationSet(label: request.label ?? request.source, people: people)
    }
}

extension Row {
    func population(_ column: Column) throws(Failure) -> Int? {
        guard let count = try optionalCount(column) else { return nil }
        guard (0...MapLimits.population).contains(count) else {
            throw failure(in: column, "is not from 0 to \(MapLimits.population.grouped)")
        }
        return count
    }
}
