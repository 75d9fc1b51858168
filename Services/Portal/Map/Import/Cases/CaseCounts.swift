import CercaBase
import CercaTables

/// Reads tables that have already been counted: a row for each area and day, or a row for each area and a column for
/// each day, as CONACyT published them.
struct CaseCounts {
    static let date = Column("date", orElse: ["fecha", "data", "day", "día", "report date", "fecha de reporte"])
    private static let dates = Column(dated: "one for each day")
    private static let population = Column("population", orElse: PopulationTable.names, isRequired: false)
    /// In the order of `CaseKind.allCases`. New cases are preferred where a table has running totals beside them.
    private static let counts = [
        [
            "cases", "new cases", "casos nuevos", "nuevos casos", "casos novos", "novos casos", "new confirmed",
            "confirmed", "confirmados", "confirmed cases", "casos confirmados", "casos", "positivos", "count",
        ],
        ["suspected", "sospechosos", "suspeitos", "suspected cases", "casos sospechosos", "casos suspeitos"],
        ["negative", "negativos", "negatives", "casos negativos"],
        [
            "deaths", "new deaths", "óbitos novos", "defunciones", "óbitos", "muertes", "mortes", "fallecidos",
            "decesos",
        ],
    ].map { names in
        let new = names.filter { name in ["new", "nuevos", "novos"].contains { name.contains($0) } }
        return Column(new.first ?? names[0], orElse: new + names, isRequired: false)
    }
    static let longColumns = AreaColumns.columns + [date, population] + counts
    static let wideColumns = AreaColumns.columns + [dates, population]

    private let days: PlausibleDays
    private var tally = CaseTally()
    private var isMexican = false
    /// The rows so far, kept only for a table with columns that are not read, in which rows could differ unseen.
    private var wholeRows: FingerprintSet?
    private var corrections = 0
    private var populationProblem: Failure?

    init(days: PlausibleDays) {
        self.days = days
    }

    mutating func readLong(_ table: TableReader, for request: ImportRequest) throws -> Intake {
        var columns = zip(CaseKind.allCases, Self.counts).filter { table.has($1) }.map { (kind: $0, column: $1) }
        guard !columns.isEmpty else {
            throw Failure("\(table.name) has no column of counts; name one cases, suspected, negative or deaths")
        }
        if let kind = request.kind, columns.count == 1 { columns[0].kind = kind }
        let areas = AreaColumns(table)
        isMexican = areas.isMexican
        let hasPopulation = table.has(Self.population)
        var figures: [Figure] = []
        var (shortRows, cut): (Int, Failure?) = (0, nil)
        watchWholeRows(of: table, for: request)
        let intake = try Intake(reading: table, for: request) { row in
            let day = try days.day(Self.date, in: row)
            figures.removeAll(keepingCapacity: true)
            for (kind, column) in columns {
                if let count = try Self.count(column, in: row) {
                    figures.append((kind, day, count))
                } else {
                    try tally.noteBlank(kind, slot: slot(of: row, in: areas), day: day)
                }
            }
            // Some programs leave out empty last cells, but then not in the last row alone.
            shortRows += row.isShort ? 1 : 0
            cut = row.isShort && shortRows == 1 && table.rowsRead > 1 ? row.failure(Intake.cutShort) : nil
            guard !figures.isEmpty else { throw row.failure(in: columns[0].column, "is empty, but it needs a value") }
            return try take(figures, from: row, areas: areas, hasPopulation: hasPopulation, adds: request.addsRepeats)
        }
        if let cut { throw cut }
        return intake
    }

    mutating func readWide(_ table: TableReader, as kind: CaseKind, for request: ImportRequest) throws -> Intake {
        let columns = try table.datedColumns()
        if let wrong = columns.first(where: { !days.contains($0.day) }) {
            throw Failure("\(table.name): the column for \(wrong.day) is before 2000 or in the future; correct it")
        }
        let areas = AreaColumns(table)
        isMexican = areas.isMexican
        let lastDay = columns.map(\.day).max()
        watchWholeRows(of: table, for: request)
        return try Intake(reading: table, for: request) { row in
            guard !row.isShort else { throw row.failure("the row has fewer cells than the header") }
            let figures = try columns.compactMap { day, column in
                try Self.count(column, in: row).map { (kind, day, $0) }
            }
            guard !figures.isEmpty else { throw row.failure("the row has no counts") }
            if let lastDay { try tally.noteBlank(kind, slot: slot(of: row, in: areas), day: lastDay) }
            return try take(figures, from: row, areas: areas, hasPopulation: true, adds: request.addsRepeats)
        }
    }

    /// Their level is left for the caller to decide.
    func sets(from name: String, counting: ImportRequest.Counting?, notes: inout [String]) throws -> [CaseSet] {
        if let populationProblem {
            notes.append("Some areas have no population, and so no rate: \(populationProblem).")
        }
        if corrections > 0 { notes.append("\(name): \(corrections.counting("negative count")) taken as corrections.") }
        return try CaseKind.allCases.compactMap { kind in
            guard let days = try tally.days(of: [kind]) else { return nil }
            if counting == nil, tally.looksCumulative(kind) {
                throw Failure(
                    "\(name): the counts hardly ever fall, so they may be running totals; "
                        + "settle it with --counts new or cumulative")
            }
            return CaseSet(
                kind: kind, level: .municipality, firstDay: days.lowerBound, lastDay: days.upperBound,
                isMexican: isMexican, isFromRecords: false,
                series: tally.series(of: kind, runningSince: counting == .cumulative ? days.lowerBound : nil))
        }
    }

    private typealias Figure = (kind: CaseKind, day: UTCDay, count: Int)

    private mutating func watchWholeRows(of table: TableReader, for request: ImportRequest) {
        if wholeRows == nil, !request.addsRepeats, !table.ignoredHeaders.isEmpty { wholeRows = FingerprintSet() }
    }

    private mutating func slot(of row: Row, in areas: AreaColumns) throws -> Int {
        try areas.number(in: row).map { try tally.slot(number: $0) } ?? tally.slot(text: areas.text(in: row))
    }

    /// Takes all of a row's figures or none.
    private mutating func take(
        _ figures: [Figure], from row: Row, areas: AreaColumns, hasPopulation: Bool, adds: Bool
    ) throws -> Intake.Outcome {
        let slot = try slot(of: row, in: areas)
        let isUnlikeOthers = wholeRows?.insert(row.fingerprint) == true
        var repeats = 0
        for (kind, day, count) in figures where !adds {
            let held = tally.value(kind, slot: slot, day: day)
            guard held != CaseTally.unreported else { continue }
            guard held == count, !(isUnlikeOthers && count != 0) else {
                throw row.failure("its area already has another count for \(day); --add-repeats adds such rows up")
            }
            repeats += 1
        }
        guard repeats < figures.count else { return .duplicate }
        for (kind, day, count) in figures {
            if repeats > 0, tally.value(kind, slot: slot, day: day) != CaseTally.unreported { continue }
            try tally.add(count, kind, slot: slot, day: day)
            if count < 0 { corrections += 1 }
        }
        do {
            if hasPopulation, let people = try row.population(Self.population) { tally.populations[slot] = people }
        } catch {
            // The row's cases are still good. Its area only goes without a rate.
            populationProblem = populationProblem ?? error
        }
        return .accepted
    }

    private static func count(_ column: Column, in row: Row) throws(Failure) -> Int? {
        guard let count = try row.optionalCount(column) else { return nil }
        guard abs(count) <= MapLimits.count else {
            throw row.failure(in: column, "passes the limit of \(MapLimits.count.grouped)")
        }
        return count
    }
}
