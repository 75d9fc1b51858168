import CercaBase
import CercaXML

extension XMLReader {
    /// Reads to the end of a cell or a shared string, joining its runs of text and leaving out phonetic guides.
    /// It stops collecting past the limit of a row, which the row then reports.
    func cellContents(until element: String) throws(Failure) -> (value: String?, hasFormula: Bool) {
        var value = ""
        var hasFormula = false
        var isValue = false
        var isPhonetic = false
        while let event = try next(), event != .end(element) {
            switch event {
            case .start("f", _): hasFormula = true
            case .start("rPh", _): isPhonetic = true
            case .end("rPh"): isPhonetic = false
            case .start("v", _), .start("t", _): isValue = !isPhonetic
            case .text(let text) where isValue && value.utf8.count <= TableLimits.rowBytes: value += text
            default: isValue = false
            }
        }
        // Excel writes a carriage return as this escape.
        if value.utf8.contains(UInt8(ascii: "_")) { value.replace("_x000D_", with: "\r") }
        return (value.isEmpty ? nil : value, hasFormula)
    }
}
