import Glibc

extension UTCDay: LosslessStringConvertible {
    /// Nil when the Gregorian calendar has no such date.
    public init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
        var date = tm()
        date.tm_year = Int32(year - 1900)
        date.tm_mon = Int32(month - 1)
        date.tm_mday = Int32(day)
        self.init(containing: Instant(seconds: Int64(timegm(&date))))
        // timegm turns 30 February into a day in March.
        guard date.tm_mday == day else { return nil }
    }

    /// Reads exactly `YYYY-MM-DD`.
    public init?(_ text: String) {
        var scanner = ASCIIScanner(text)
        self.init(scanning: &scanner)
        guard scanner.isAtEnd else { return nil }
    }

    init?(scanning scanner: inout ASCIIScanner) {
        guard let year = scanner.number(digits: 4), scanner.skip("-"),
            let month = scanner.number(digits: 2), scanner.skip("-"),
            let day = scanner.number(digits: 2)
        else { return nil }
        self.init(year: year, month: month, day: day)
    }

    public var components: (year: Int, month: Int, day: Int) {
        var seconds = time_t(start.seconds)
        var date = tm()
        gmtime_r(&seconds, &date)
        return (Int(date.tm_year) + 1900, Int(date.tm_mon) + 1, Int(date.tm_mday))
    }

    public var description: String {
        let date = components
        return "\(date.year.padded(to: 4))-\(date.month.padded(to: 2))-\(date.day.padded(to: 2))"
    }
}

extension UTCDay: Codable {
    public init(from decoder: any Decoder) throws {
        self = try decoder.decodeText(expecting: "a date as YYYY-MM-DD") { UTCDay($0) }
    }

    public func encode(to encoder: any Encoder) throws {
        try description.encode(to: encoder)
    }
}
