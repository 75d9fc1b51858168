import CercaBase

/// A spreadsheet's dates, which are counts of days that only a cell's style tells from other numbers.
enum DateSerial {
    static func isShown(byBuiltInFormat format: Int) -> Bool {
        [14...22, 27...36, 45...47, 50...58].contains { $0.contains(format) }
    }

    /// Whether a format code such as `dd/mm/yyyy` has date or time fields outside its literal parts.
    static func isShown(byCode code: String) -> Bool {
        var rest = code.lowercased()[...]
        while let character = rest.popFirst() {
            switch character {
            case "\"": rest = rest.drop { $0 != "\"" }.dropFirst()
            case "[": rest = rest.drop { $0 != "]" }
            case "\\", "_", "*": rest = rest.dropFirst()
            case "y", "m", "d", "h", "s": return true
            default: break
            }
        }
        return false
    }

    /// The serial in ISO 8601 without a zone, or nil when it is out of range. Less than a day is a time alone.
    static func text(for serial: Double, from1904: Bool) -> String? {
        guard (0..<2_957_000).contains(serial) else { return nil }
        // The 1900 system counts a 29 February 1900 that never was.
        let daysBefore1970 = from1904 ? 24_107 : serial < 61 ? 25_568 : 25_569
        let instant = Instant(milliseconds: Int64((serial * 86_400_000).rounded())) - .days(daysBefore1970)
        if serial < 1 { return instant.timeOfDay }
        return instant == instant.day.start ? instant.day.description : String(instant.description.dropLast())
    }
}
