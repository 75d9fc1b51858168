import CercaBase
import CercaTables

/// Counts the open data of Mexico's Dirección General de Epidemiología, which has a row for each person studied.
///
/// People are counted where they live, on the day they were seen, and deaths on the day of death.
struct CaseRecords {
    static let state = Column("ENTIDAD_RES")
    private static let municipality = Column("MUNICIPIO_RES")
    private static let seen = Column("FECHA_INGRESO")
    private static let result = Column("CLASIFICACION_FINAL", orElse: ["CLASIFICACION_FINAL_COVID", "RESULTADO"])
    private static let died = Column("FECHA_DEF", isRequired: false, isSensitive: true)
    private static let id = Column("ID_REGISTRO", isRequired: false)
    static let columns = [state, municipality, seen, result, died, id]

    /// What each result means, from 1 up.
    private static let earlyResults: [CaseKind] = [.confirmed, .negative, .suspected]
    private static let laterResults: [CaseKind] = [
        .confirmed, .confirmed, .confirmed, .suspected, .suspected, .suspected, .negative,
    ]
    private static let absences: Set = ["na", "nan", "nat", "n/a", "null", "none"]

    private let days: PlausibleDays
    private var tally = CaseTally()
    private var people = FingerprintSet()
    private var hasDeaths = true

    init(days: PlausibleDays) {
        self.days = days
    }

    mutating func read(_ table: TableReader, for request: ImportRequest) throws -> Intake {
        let results = table.has(Self.result, headed: "RESULTADO") ? Self.earlyResults : Self.laterResults
        hasDeaths = hasDeaths && table.has(Self.died)
        return try Intake(reading: table, for: request) { try take($0, results: results) }
    }

    func sets() throws(Failure) -> [CaseSet] {
        guard let seen = try tally.days(of: [.confirmed, .suspected, .negative]),
            let all = try tally.days(of: CaseKind.allCases)
        else { return [] }
        return CaseKind.allCases.filter { $0 != .deaths || hasDeaths }.map { kind in
            let days = kind == .deaths ? all : seen
            return CaseSet(
                kind: kind, level: .municipality, firstDay: days.lowerBound, lastDay: days.upperBound, isMexican: true,
                isFromRecords: true, series: tally.series(of: kind, includesSilent: true))
        }
    }

    private mutating func take(_ row: Row, results: [CaseKind]) throws -> Intake.Outcome {
        guard !row.isShort else { throw row.failure("the row has fewer cells than the header") }
        let code = try code(Self.state, in: row, unknown: 99) * 1000 + code(Self.municipality, in: row, unknown: 999)
        let day = try days.day(Self.seen, in: row)
        let result = try row.integer(Self.result)
        guard (1...results.count).contains(result) else {
            throw row.failure(in: Self.result, "is not a result from 1 to \(results.count)")
        }
        let kind = results[result - 1]
        let death = kind == .confirmed ? try death(in: row) : nil
        if let id = try row.fingerprint(Self.id) {
            // Ids are short, and a spreadsheet turns those like 12e345 into one number, so the rest must agree too.
            let rest = UInt64(truncatingIfNeeded: code << 32 | day.number << 4 | result)
            guard people.insert(id ^ rest &* 0xD6E8_FEB8_6659_FD93) else { return .duplicate }
            guard people.count <= MapLimits.people else {
                throw Intake.Stop(reason: "there are more than the limit of \(MapLimits.people.grouped) people")
            }
        }
        let slot = try tally.slot(number: code)
        try tally.add(1, kind, slot: slot, day: day)
        if let death { try tally.add(1, .deaths, slot: slot, day: death) }
        return .accepted
    }

    /// `unknown` is the column's highest code, which means "not stated".
    private func code(_ column: Column, in row: Row, unknown: Int) throws(Failure) -> Int {
        if let code = try row.digits(column), code <= unknown { return code }
        guard let text = try row.optionalText(column), !Self.absences.contains(text.lowercased()) else {
            return unknown
        }
        guard let code = AreaCode(text).number, (0...unknown).contains(code) else {
            throw row.failure(in: column, "is not a code from 0 to \(unknown)")
        }
        return code
    }

    /// The living have `9999-99-99`, or what another program made of that.
    private func death(in row: Row) throws(Failure) -> UTCDay? {
        guard let text = try row.optionalText(Self.died), text != "9999-99-99", text != "-001-11-30" else { return nil }
        let isPlaceholder = text.utf8.allSatisfy { "09-/.: ".utf8.contains($0) } && !text.contains("09")
        if isPlaceholder || Self.absences.contains(text.lowercased()) { return nil }
        return try days.day(Self.died, in: row)
    }
}
