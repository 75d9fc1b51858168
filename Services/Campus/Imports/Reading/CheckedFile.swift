import CercaBase
import CercaCampusAPI
import CercaLocalTime
import CercaTables

/// The rows of one kind of file.
protocol ImportRows: Sendable {
    static var columns: [Column] { get }
    static var limit: Int { get }

    init(_ request: ImportRequest)

    /// Keeps the row for `write`, or throws the `Failure` that rejects it.
    mutating func add(_ row: Row) throws

    /// Stores what was kept, and counts each row once.
    func write(_ work: ImportWork) throws
}

/// A file that has been read to its end, with only the values of its good rows kept.
struct CheckedFile: Sendable {
    let name: String
    let rows: any ImportRows
    /// It has counted only the rejected rows so far.
    let intake: Intake
    let summary: ImportSummary

    init(_ request: ImportRequest, campus: Campus) throws {
        guard request.kind.hasTerm || (!request.replaces && request.term == Term()) else {
            throw Failure("--replace, --first-day and --last-day are only for a timetable, enrolments or residences")
        }
        guard !request.term.isEmpty else { throw Failure("--last-day is before --first-day") }
        let type = request.kind.rows
        let table = try Self.open(request, columns: type.columns, time: campus.time)
        let limit = min(type.limit, request.rowLimit)
        var (rows, kept) = (type.init(request), 0)
        var intake = Intake(problemsShown: .max)
        try intake.read(table) {
            request.progress("Reading", $0)
        } take: { row in
            guard table.rowsRead <= limit else {
                throw Intake.Stop(reason: "the limit is \(limit.grouped) rows, so nothing was imported; split the file")
            }
            do {
                try rows.add(row)
            } catch let failure as Failure {
                guard table.rowsRead - kept > ImportLimits.rejectedRows else { throw failure }
                let many = "more than \(ImportLimits.rejectedRows.grouped) rows cannot be read"
                throw Intake.Stop(reason: "\(many), so nothing was imported; the last is \(failure)")
            }
            kept += 1
            return nil
        }
        var summary = ImportSummary(kind: request.kind)
        summary.read = table.rowsRead
        var seen: Set<String> = []
        summary.usedColumns = type.columns.compactMap(table.title).filter { seen.insert($0).inserted }
        summary.ignoredColumns = table.ignoredHeaders
        if table.assumedUTCOffset, request.utcOffset == nil { summary.assumedZone = campus.time.name }
        self.name = table.name
        self.rows = rows
        self.intake = intake
        self.summary = summary
    }

    private static func open(_ request: ImportRequest, columns: [Column], time: LocalTime) throws -> TableReader {
        var options = request.table
        if let offset = request.utcOffset {
            options.utcOffset = offset
        } else {
            options.localTime = { time.instant(showing: $0) }
        }
        switch request.source {
        case .path(let path): return try TableReader(path: path, columns: columns, options: options)
        case .bytes(let bytes, let name):
            return try TableReader(bytes: bytes, name: name, columns: columns, options: options)
        }
    }
}

extension ImportKind {
    var rows: any ImportRows.Type {
        switch self {
        case .people: PeopleRows.self
        case .rooms: RoomRows.self
        case .timetable: LessonRows.self
        case .enrolments: MembershipRows<Enrolling>.self
        case .residences: MembershipRows<Residing>.self
        case .stays: StayRows.self
        case .encounters: EncounterRows.self
        case .results: ResultRows.self
        }
    }
}
