import CercaBase
import CercaText

/// What joins outlines, populations and cases: an area's code or name, apart from how a spreadsheet has spelled it.
package struct AreaCode: RawRepresentable, Hashable, Comparable, Codable, Sendable {
    package let rawValue: String

    package init(rawValue: String) {
        self.rawValue = rawValue
    }

    init(number: Int) {
        rawValue = String(number)
    }

    /// `01001`, `1001`, `1001.0`, `1,001`, `'01001` and `="01001"` are one code, as are `Mérida` and `MERIDA`.
    package init(_ text: String) {
        let bare = text.trimmed.drop { $0 == "'" || $0 == "=" }.filter { $0 != "\"" }
        var groups = bare.split(omittingEmptySubsequences: false) { $0 == "." || $0 == "," || $0.isWhitespace }
        if groups.count > 1, groups.last == "0" || groups.last == "00" { groups.removeLast() }
        if groups.dropFirst().allSatisfy({ $0.count == 3 }), let number = UInt64(groups.joined()) {
            rawValue = String(number)
        } else {
            rawValue = bare.folded.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        }
    }

    var number: Int? { Int(rawValue) }

    package static func < (left: AreaCode, right: AreaCode) -> Bool { left.rawValue < right.rawValue }
}
