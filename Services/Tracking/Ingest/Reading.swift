import CercaBase

/// A value that an app may write as a number or as text. One of another kind reads as nothing, and spoils no batch.
struct Reading: Decodable {
    /// Below this a time is in seconds, and otherwise in milliseconds: the year 5138, or 1973.
    private static let millisecondsFrom = 1e11

    /// Finite.
    let number: Double?
    let text: String

    init(_ text: String) {
        self.init(number: Double(text), text: text)
    }

    private init(number: Double?, text: String) {
        self.number = number.flatMap { $0.isFinite ? $0 : nil }
        self.text = text
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let number = try? container.decode(Double.self) {
            self.init(number: number, text: "")
        } else {
            self.init((try? container.decode(String.self)) ?? "")
        }
    }

    /// Seconds or milliseconds since 1970, ISO 8601, or `2026-01-01 00:00:00` in UTC.
    var instant: Instant? {
        if let number {
            let milliseconds = number < Self.millisecondsFrom ? number * 1000 : number
            return Int64(exactly: milliseconds.rounded()).map { Instant(milliseconds: $0) }
        }
        guard (19...40).contains(text.count) else { return nil }
        // A plus that was not escaped arrives as a space, and a space may arrive as a plus.
        var rest = text.dropFirst(11).replacing(" ", with: "+")
        if let sign = rest.lastIndex(where: { $0 == "+" || $0 == "-" }) {
            if rest[sign...].count == 3 { rest += "00" }
            if rest[sign...].count == 5 { rest = rest.dropLast(2) + ":" + rest.suffix(2) }
        } else if !rest.hasSuffix("Z") {
            rest += "Z"
        }
        return Instant(iso8601: "\(text.prefix(10))T\(rest)")
    }
}
