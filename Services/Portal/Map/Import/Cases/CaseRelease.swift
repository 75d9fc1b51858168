import CercaBase
import CercaTables

/// The case files that are imported together, each in any of the three shapes.
struct CaseRelease {
    private(set) var sets: [CaseSet] = []
    private var sources: [String] = []
    private let request: ImportRequest
    private let gazetteer: Gazetteer

    /// Files with a row per person add up, as the yearly ones must, and so do those with a row per area and day.
    init(_ request: ImportRequest, on gazetteer: Gazetteer, today: UTCDay, report: inout ImportReport) throws {
        self.request = request
        self.gazetteer = gazetteer
        let days = PlausibleDays(today: today)
        var (records, long) = (CaseRecords(days: days), CaseCounts(days: days))
        var (recordsName, longName) = ("", "")
        for path in request.paths {
            let table = try request.open(
                path, anyOf: [CaseRecords.columns, CaseCounts.longColumns, CaseCounts.wideColumns])
            if table.has(CaseRecords.state) {
                let intake = try records.read(table, for: request)
                if !recordsName.isEmpty, intake.duplicate > 0 {
                    report.notes.append(
                        "\(table.name) repeats people of an earlier file. If it restates that one, import only the newer."
                    )
                }
                recordsName = table.name
                report.add(intake)
                continue
            }
            if let note = table.ignoredColumnsNote, table.has(CaseCounts.date) { report.notes.append(note) }
            if table.has(CaseCounts.date) {
                longName = table.name
                report.add(try long.readLong(table, for: request))
                continue
            }
            // In a zip, the inner file's name comes first.
            let kind = request.kind ?? table.name.split(separator: "\" in ").lazy.compactMap(Self.kind).first
            if kind == nil { report.notes.append("\(table.name) was read as confirmed cases; --kind changes that.") }
            var wide = CaseCounts(days: days)
            report.add(try wide.readWide(table, as: kind ?? .confirmed, for: request))
            try add(wide.sets(from: table.name, counting: request.counting, notes: &report.notes), from: table.name)
        }
        try add(long.sets(from: longName, counting: request.counting, notes: &report.notes), from: longName)
        try add(records.sets(), from: recordsName)
    }

    private static func kind(announcedBy name: Substring) -> CaseKind? { CaseKind(announcedBy: String(name)) }

    private mutating func add(_ new: [CaseSet], from name: String) throws(Failure) {
        for var set in new {
            if !set.isFromRecords {
                set.level = if let given = request.level { given } else { try level(of: set, from: name) }
                set.keepOnlyRemaindersOfSubtotals(on: gazetteer)
            }
            if let index = sets.firstIndex(where: { $0.kind == set.kind && $0.level == set.level }) {
                throw Failure(
                    "\(sources[index]) and \(name) both count \(set.kind) by \(set.level); give only the newer one")
            }
            sets.append(set)
            sources.append(name)
        }
    }

    private func level(of set: CaseSet, from name: String) throws(Failure) -> AreaLevel {
        let codes = set.series.map(\.code)
        if set.isMexican, codes.allSatisfy({ $0.number ?? .max < 1000 }) { return .state }
        let fits = gazetteer.levels.map { level in codes.count { gazetteer.position(of: $0, at: level) != nil } }
        guard fits.count < 2 || fits[0] != fits[1] || fits[0] == 0 else {
            throw Failure("\(name): its areas could be of either level; settle it with --level state or municipality")
        }
        return gazetteer.level(of: codes)
    }
}
