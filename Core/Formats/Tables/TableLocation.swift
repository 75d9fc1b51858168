import CercaBase

/// Where in a file the table is, found by looking for the row that names its columns.
struct TableLocation {
    let source: TableSource
    let header: Header
    private let delimiter: TableOptions.Delimiter
    private let options: TableOptions
    private let rowsAbove: Int

    static func find(_ shapes: [[Column]], in file: InputFile, options: TableOptions) throws(Failure) -> TableLocation {
        let path = file.path
        let sources = try TableSource.all(in: file, options: options)
        guard !sources.isEmpty else { throw Failure("\(path) holds no CSV file or xlsx sheet; save the table as one") }
        let delimiters = options.delimiter.map { [$0] } ?? TableOptions.Delimiter.allCases
        var found: [TableLocation] = []
        var closest: TableLocation?
        var firstFailure: Failure?
        for source in sources {
            var failure: Failure?
            let attempts = delimiters.prefix(source.workbook == nil ? .max : 1).compactMap { delimiter in
                search(source, for: shapes, delimiter: delimiter, options: options, failure: &failure)
            }
            if let best = attempts.filter(\.header.isComplete).max(by: matchesFewer) {
                found.append(best)
            } else {
                closest = (attempts + [closest].compactMap(\.self)).max(by: matchesFewer)
                firstFailure = firstFailure ?? failure
            }
        }
        guard found.count <= 1 else {
            throw Failure("\(path) has several such tables; give --sheet one of \(found.map(\.source).sheetNames)")
        }
        // A sheet that could not be read may have been the one that was meant.
        if let firstFailure, closest == nil || !found.isEmpty { throw firstFailure }
        guard let location = found.first else { throw closest?.missingColumns ?? noHeader(for: shapes, at: path) }
        try location.refuseDuplicates()
        return location
    }

    /// Starts a pass at the row below the header.
    func open() throws(Failure) -> any RecordSource {
        let records = try source.open(delimiter: delimiter, options: options)
        for _ in 0...rowsAbove { _ = try records.next() }
        return records
    }

    /// The first row that names every required column, or else the one that names the most.
    private static func search(
        _ source: TableSource, for shapes: [[Column]], delimiter: TableOptions.Delimiter, options: TableOptions,
        failure: inout Failure?
    ) -> TableLocation? {
        var best: TableLocation?
        do {
            let records = try source.open(delimiter: delimiter, options: options)
            for index in 0..<TableLimits.headerRows {
                guard let record = try records.next() else { break }
                guard let header = Header(record, closestOf: shapes) else { continue }
                let location = TableLocation(
                    source: source, header: header, delimiter: delimiter, options: options, rowsAbove: index)
                if header.isComplete { return location }
                if header.matchCount > best?.header.matchCount ?? 0 { best = location }
            }
        } catch {
            failure = failure ?? error
        }
        return best
    }

    private static func matchesFewer(_ left: TableLocation, _ right: TableLocation) -> Bool {
        left.header.matchCount < right.header.matchCount
    }

    private static func noHeader(for shapes: [[Column]], at path: String) -> Failure {
        let names = shapes.map { $0.filter(\.isRequired).map(\.name).joined(separator: ", ") }
        return Failure(
            "\(path) has no header in its first \(TableLimits.headerRows) rows; add a row that names the columns "
                + "(\(names.joined(separator: "; or "))), or check --delimiter and --encoding")
    }

    private var missingColumns: Failure {
        let names = header.missing.map { ([$0.name] + $0.aliases.prefix(5)).map(\.quoted).joined(separator: " or ") }
        return failure("the header has no column named \(names.joined(separator: ", nor ")); add or rename one")
    }

    private func refuseDuplicates() throws(Failure) {
        for (column, positions) in zip(header.columns, header.matches) where positions.count > 1 && !column.isDated {
            let titles = positions.prefix(2).map { header.title(at: $0).quoted }.joined(separator: " and ")
            throw failure("both \(titles) could be the column \(column.name); rename or remove one")
        }
    }

    func failure(_ reason: String) -> Failure {
        Failure("\(source.name), line \(header.record.line): \(reason)")
    }
}
