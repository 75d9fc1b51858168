extension Instant: CustomStringConvertible {
    /// Reads `2026-03-01T09:30:00Z`, with an optional fraction and either `Z` or an offset such as `-06:00`.
    /// Impossible dates, a missing zone and trailing text give nil.
    public init?(iso8601 text: some StringProtocol) {
        var scanner = ASCIIScanner(text)
        guard let day = UTCDay(scanning: &scanner), scanner.skip("T"),
            let hour = scanner.number(digits: 2), hour < 24, scanner.skip(":"),
            let minute = scanner.number(digits: 2), minute < 60, scanner.skip(":"),
            let second = scanner.number(digits: 2), second < 60,
            let fraction = scanner.fractionOfSecond(), let offset = scanner.zoneOffset(), scanner.isAtEnd
        else { return nil }
        self = day.start + .hours(hour) + .minutes(minute) + .seconds(second) + fraction - offset
    }

    /// ISO 8601 in UTC, with milliseconds only when there are any.
    public var description: String {
        let fraction = Int((self - day.start).wholeMilliseconds % 1000)
        return "\(day)T\(timeOfDay)" + (fraction == 0 ? "Z" : ".\(fraction.padded(to: 3))Z")
    }

    /// `HH:MM:SS` in UTC.
    package var timeOfDay: String {
        let elapsed = Int(seconds - day.start.seconds)
        return [elapsed / 3600, elapsed / 60 % 60, elapsed % 60].map { $0.padded(to: 2) }.joined(separator: ":")
    }
}

extension Instant: Codable {
    public init(from decoder: any Decoder) throws {
        self = try decoder.decodeText(expecting: "an ISO 8601 time") { Instant(iso8601: $0) }
    }

    public func encode(to encoder: any Encoder) throws {
        try description.encode(to: encoder)
    }
}

extension ASCIIScanner {
    fileprivate mutating func fractionOfSecond() -> Duration? {
        guard skip(".") else { return .zero }
        var digits: [Int] = []
        while let digit = number(digits: 1) { digits.append(digit) }
        guard !digits.isEmpty else { return nil }
        return .milliseconds((digits + [0, 0]).prefix(3).reduce(0) { $0 * 10 + $1 })
    }

    fileprivate mutating func zoneOffset() -> Duration? {
        if skip("Z") { return .zero }
        let isBehind = skip("-")
        guard isBehind || skip("+"), let hours = number(digits: 2), hours < 24, skip(":"),
            let minutes = number(digits: 2), minutes < 60
        else { return nil }
        return .minutes((hours * 60 + minutes) * (isBehind ? -1 : 1))
    }
}
