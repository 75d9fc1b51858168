import CercaBase
import CercaXML
import CercaZip

/// The parts of an xlsx file that its sheets refer to.
final class Workbook {
    struct Sheet {
        let name: String
        let isHidden: Bool
        let path: String
    }

    private static let mainPart = "xl/workbook.xml"

    let archive: ZipArchive
    private(set) var sheets: [Sheet] = []
    private(set) var sharedStrings: [String] = []
    /// The positions of the cell styles that show a number as a date or a time.
    private(set) var dateStyles: Set<Int> = []
    private(set) var countsFrom1904 = false

    /// Nil when the archive is some other kind of zip.
    init?(_ archive: ZipArchive) throws(Failure) {
        guard archive.entry(named: Self.mainPart) != nil else { return nil }
        self.archive = archive
        var paths: [String: String] = [:]
        let relationships = try open("xl/_rels/workbook.xml.rels").xml
        while let event = try relationships.next() {
            guard case .start("Relationship", let link) = event, let target = link["Target"] else { continue }
            let path = target.hasPrefix("/") ? String(target.dropFirst()) : "xl/" + target
            paths[link["Id"] ?? ""] = path
            try check(paths.count, against: ZipArchive.entryLimit, of: "parts")
        }
        try readSheets(paths: paths)
        if let path = paths.values.filter({ $0.lowercased().hasSuffix("sharedstrings.xml") }).min() {
            try readSharedStrings(at: path)
        }
        if let path = paths.values.filter({ $0.hasSuffix("/styles.xml") }).min() { try readStyles(at: path) }
    }

    func open(_ path: String, limit: Int = TableLimits.heldBytes) throws(Failure) -> (xml: XMLReader, input: ByteStream)
    {
        guard let entry = archive.entries.first(where: { $0.name.lowercased() == path.lowercased() }) else {
            throw Failure("\(archive.name) is damaged: it has no part named \(path.quoted)")
        }
        let input = try ByteStream(entry, in: archive, limit: limit)
        return (try XMLReader(name: "\(path.quoted) in \(archive.name)", source: input.next), input)
    }

    /// The date that a plain number stands for, if it is one from about 1970 to 2100.
    func date(forUnstyled number: String) -> String? {
        guard let serial = Double(number), (25_569...73_050).contains(serial) else { return nil }
        return DateSerial.text(for: serial, from1904: countsFrom1904)
    }

    private func readSheets(paths: [String: String]) throws(Failure) {
        let xml = try open(Self.mainPart).xml
        while let event = try xml.next() {
            if case .start("workbookPr", let settings) = event, let flag = settings["date1904"] {
                countsFrom1904 = flag == "1" || flag == "true"
            } else if case .start("sheet", let sheet) = event, let path = paths[sheet["id"] ?? ""] {
                let isHidden = (sheet["state"] ?? "visible") != "visible"
                sheets.append(Sheet(name: sheet["name"] ?? "", isHidden: isHidden, path: path))
                try check(sheets.count, against: TableLimits.sheets, of: "sheets")
            }
        }
    }

    private func readSharedStrings(at path: String) throws(Failure) {
        let xml = try open(path).xml
        while let event = try xml.next() {
            guard case .start("si", _) = event else { continue }
            sharedStrings.append(try xml.cellContents(until: "si").value ?? "")
            try check(sharedStrings.count, against: TableLimits.workbookItems, of: "different texts")
        }
    }

    private func readStyles(at path: String) throws(Failure) {
        let xml = try open(path).xml
        var customFormats: [Int: Bool] = [:]
        var position: Int?
        while let event = try xml.next(), event != .end("cellXfs") {
            guard case .start(let element, let attributes) = event else { continue }
            let format = attributes["numFmtId"].flatMap { Int($0) } ?? 0
            if element == "numFmt" {
                customFormats[format] = DateSerial.isShown(byCode: attributes["formatCode"] ?? "")
            } else if element == "cellXfs" {
                position = 0
            } else if element == "xf", let style = position {
                if customFormats[format] ?? DateSerial.isShown(byBuiltInFormat: format) { dateStyles.insert(style) }
                position = style + 1
            }
            try check(customFormats.count + dateStyles.count, against: TableLimits.workbookItems, of: "styles")
        }
    }

    private func check(_ count: Int, against limit: Int, of things: String) throws(Failure) {
        guard count > limit else { return }
        throw Failure("\(archive.name) has more than the limit of \(limit.grouped) \(things); save the sheet as CSV")
    }
}
