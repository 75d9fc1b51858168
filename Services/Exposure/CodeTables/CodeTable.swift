import CercaBase
import CercaPages
import CercaTables
import CercaText
import CercaVerificationAPI

/// A laboratory's table of results, read as orders for codes. No message quotes a cell.
struct CodeTable: Sendable {
    static let rowLimit = 5000
    static let columns = [reference, result, onset, tested]

    private static let reference = Column(
        "reference",
        aliases: [
            "referencia", "ref", "id", "folio", "sample", "sample id", "test id", "id test", "muestra", "id muestra",
            "id prueba", "amostra", "id amostra", "protocolo",
        ], isSensitive: true)
    /// Required, or a column that was not recognised would give codes to people who tested negative.
    private static let result = Column(
        "result", aliases: ["resultado", "test result", "type", "test type", "tipo", "diagnosis", "diagnóstico"],
        isSensitive: true)
    private static let onset = Column(
        "onset",
        aliases: [
            "onset date", "date of onset", "fecha inicio síntomas", "symptom date", "symptom onset", "symptoms began",
            "inicio", "inicio de síntomas",
            "inicio síntomas", "fecha síntomas", "fecha de síntomas", "fecha de inicio", "fecha de inicio de síntomas",
            "início dos sintomas", "data dos sintomas", "data de início dos sintomas",
        ],
        isRequired: false, isSensitive: true)
    private static let tested = Column(
        "tested",
        aliases: [
            "test date", "date of the test", "date", "fecha", "fecha prueba", "fecha de prueba", "fecha de la prueba",
            "fecha de muestra", "fecha de toma", "data", "data do teste", "data da coleta",
        ],
        isRequired: false, isSensitive: true)

    private(set) var orders: [CodeOrder] = []
    private(set) var read = 0
    /// One for each rejected row.
    private(set) var faults: [String] = []
    let ignoredHeaders: [String]

    init(_ table: TableReader, under terms: CodeOrder.Terms) throws(Failure) {
        guard table.has(Self.onset) || table.has(Self.tested) else {
            throw Failure("the table has no column of dates; name one \"onset\" or \"tested\"")
        }
        ignoredHeaders = table.ignoredHeaders
        var earlier: [String: (diagnosis: Codes.Diagnosis, line: Int)] = [:]
        while let row = try table.next() {
            read += 1
            guard read <= Self.rowLimit else {
                throw row.failure("the table passes the limit of \(Self.rowLimit.grouped) rows; split it")
            }
            do {
                let order = try Self.order(in: row, under: terms)
                let name = order.reference?.folded ?? ""
                guard let first = earlier[name] else {
                    earlier[name] = (order.diagnosis, row.line)
                    orders.append(order)
                    continue
                }
                if first.diagnosis != order.diagnosis {
                    throw row.failure("line \(first.line) has this reference with another result or date; keep one")
                }
            } catch let mistake as Mistake {
                faults.append(row.failure(mistake.description).description)
            } catch {
                faults.append("\(error)")
            }
        }
    }

    /// For an upload, which its sender knows by another name than the copy that was read.
    mutating func rename(_ path: String, to name: String) {
        faults = faults.map { $0.replacing(path, with: name) }
    }

    private static func order(in row: Row, under terms: CodeOrder.Terms) throws -> CodeOrder {
        guard let type = try type(called: row.text(result)) else {
            throw row.failure(in: result, "is not positive, likely or negative, in English, Spanish or Portuguese")
        }
        return try CodeOrder(
            type: type, onset: day(onset, in: row), testDate: day(tested, in: row),
            reference: row.identifier(reference), under: terms)
    }

    /// A spreadsheet that loses a date's format saves its serial number. Elsewhere five digits could be anything, but
    /// here they must also fall within the last four weeks.
    private static func day(_ column: Column, in row: Row) throws -> UTCDay? {
        let serialOf1970 = 25_569
        guard let text = try row.optionalText(column), text.count == 5, let serial = Int(text) else {
            return try row.optionalDay(column)
        }
        return UTCDay(number: serial - serialOf1970)
    }

    private static func type(called text: String) -> TestType? {
        switch text.folded.filter({ !$0.isWhitespace && $0 != "." }) {
        case "positive", "positivo", "positiva", "pos", "confirmed", "confirmado", "confirmada", "detected",
            "detectado", "detectavel", "reactivo", "reagente":
            .confirmed
        case "likely", "probable", "provavel": .likely
        case "negative", "negativo", "negativa", "neg", "notdetected", "nodetectado", "naodetectado", "naodetectavel",
            "noreactivo", "naoreagente":
            .negative
        default: nil
        }
    }
}
