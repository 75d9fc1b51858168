import CercaBase
import CercaZip

/// A place where the table may be: a text file, a sheet or a file in a zip.
struct TableSource {
    private enum Contents {
        case file(InputFile)
        case entry(ZipArchive.Entry, ZipArchive)
        case sheet(Workbook.Sheet, Workbook)
    }

    /// What messages call it.
    let name: String
    /// What `--sheet` calls it. Nil when the file can hold only one table.
    let sheet: String?
    private let contents: Contents

    /// Every place in the file that `options` leave open. The contents decide the format, never the file's name.
    static func all(in file: InputFile, options: TableOptions) throws(Failure) -> [TableSource] {
        let path = file.path
        guard let start = try file.chunk(at: 0) else { throw Failure("\(path) is empty") }
        guard ZipArchive.isAnnounced(by: start) else {
            try refuseOtherFormats(startingWith: start, name: path)
            return [TableSource(name: path, sheet: nil, contents: .file(file))]
        }
        let archive = try file.openAsZip()
        let sources =
            if let sheets = try sheets(in: archive, options: options) { sheets } else {
                try files(in: archive, options: options)
            }
        guard let wanted = options.sheet else { return sources }
        let exact = sources.filter { $0.sheet == wanted }
        let chosen = exact.isEmpty ? sources.filter { $0.sheet?.headerKey == wanted.headerKey } : exact
        guard !chosen.isEmpty else {
            throw Failure("\(path) has no sheet \(wanted.quoted); give --sheet one of \(sources.sheetNames)")
        }
        return chosen
    }

    /// Nil for delimited text.
    var workbook: Workbook? {
        if case .sheet(_, let workbook) = contents { workbook } else { nil }
    }

    /// Starts a new pass. A sheet has no use for either argument.
    func open(delimiter: TableOptions.Delimiter, options: TableOptions) throws(Failure) -> any RecordSource {
        let input: ByteStream
        switch contents {
        case .file(let file): input = ByteStream(file)
        case .entry(let entry, let archive):
            input = try ByteStream(entry, in: archive, limit: TableLimits.streamedBytes)
        case .sheet(let sheet, let workbook): return try SheetRecords(sheet, in: workbook, name: name)
        }
        return try DelimitedRecords(input, name: name, delimiter: delimiter, options: options)
    }

    private static func sheets(in archive: ZipArchive, options: TableOptions) throws(Failure) -> [TableSource]? {
        guard let workbook = try Workbook(archive) else { return nil }
        return workbook.sheets.filter { !$0.isHidden || options.sheet != nil }.map { sheet in
            let name = "\(archive.name), sheet \(sheet.name.quoted)"
            return TableSource(name: name, sheet: sheet.name, contents: .sheet(sheet, workbook))
        }
    }

    private static func files(in archive: ZipArchive, options: TableOptions) throws(Failure) -> [TableSource] {
        let texts = archive.visibleEntries(endingIn: [".csv", ".tsv", ".tab", ".txt"])
        let workbooks = archive.visibleEntries(endingIn: [".xlsx", ".xlsm"])
        guard texts.count <= TableLimits.sheets, workbooks.count <= 1 else {
            let limit = "\(TableLimits.sheets) text files and one workbook"
            throw Failure("\(archive.name) has more than the limit of \(limit); unzip it first")
        }
        var sources = texts.map { entry in
            let name = "\(entry.name.quoted) in \(archive.name)"
            return TableSource(name: name, sheet: entry.name, contents: .entry(entry, archive))
        }
        if let entry = workbooks.first {
            let bytes = try archive.contents(of: entry, limit: TableLimits.heldBytes)
            let inner = try ZipArchive(bytes: bytes, name: "\(entry.name.quoted) in \(archive.name)")
            sources += try sheets(in: inner, options: options) ?? []
        }
        return sources
    }

    private static func refuseOtherFormats(startingWith start: [UInt8], name: String) throws(Failure) {
        if start.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
            throw Failure("\(name) is an old or password-protected Excel file; save it as plain xlsx or CSV")
        }
        if start.starts(with: [0x1F, 0x8B]) { throw Failure(gzipped: name) }
    }
}

extension [TableSource] {
    var sheetNames: String { compactMap(\.sheet?.quoted).joined(separator: ", ") }
}

extension ZipArchive {
    /// macOS adds a hidden companion of the same name for each file that it zips.
    func visibleEntries(endingIn suffixes: [String]) -> [Entry] {
        entries.filter { entry in
            let name = entry.name.split(separator: "/").last?.lowercased() ?? ""
            return !name.hasPrefix(".") && suffixes.contains(where: name.hasSuffix)
        }
    }
}
