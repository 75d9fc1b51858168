import CercaBase

/// What one sentence says, from any satellite system.
enum NMEASentence {
    struct Quality {
        let timeOfDay: Duration
        let dilution: Double?
        let altitude: Double?
    }

    /// RMC.
    case position(TrackRecord)
    /// GGA.
    case quality(Quality)
    case other

    private static let knot = 1852.0 / 3600

    /// `bytes` are what follows the `$`.
    init(_ bytes: [UInt8]) {
        let kind = bytes.dropFirst(2).prefix(4)
        // A maker's own sentences begin with P, and Garmin's PGRMC is no RMC.
        if bytes.first == UInt8(ascii: "P") {
            self = .other
        } else if kind.elementsEqual("RMC,".utf8) {
            self = .position(Self.fields(of: bytes, atLeast: 10).map(Self.record) ?? .damaged)
        } else if kind.elementsEqual("GGA,".utf8), let fields = Self.fields(of: bytes, atLeast: 10),
            let time = Self.timeOfDay(fields[1]), fields[6] != "0"
        {
            self = .quality(Quality(timeOfDay: time, dilution: Double(fields[8]), altitude: Double(fields[9])))
        } else {
            self = .other
        }
    }

    /// Nil if the checksum is wrong. Old receivers send none, and then two more fields show that nothing was cut off.
    private static func fields(of bytes: [UInt8], atLeast count: Int) -> [String]? {
        let body = bytes.prefix { $0 != UInt8(ascii: "*") }
        let hasChecksum = body.count < bytes.count
        let stated = [UInt8](hex: bytes.dropFirst(body.count + 1).prefix(2).text)
        guard !hasChecksum || stated == [body.reduce(0, ^)] else { return nil }
        let fields = body.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false).map(\.text)
        return fields.count >= (hasChecksum ? count : count + 2) ? fields : nil
    }

    private static func record(_ fields: [String]) -> TrackRecord {
        guard fields[2] == "A" else { return .noFix }
        guard let latitude = degrees(fields[3], sign: ["N": 1, "S": -1][fields[4]]),
            let longitude = degrees(fields[5], sign: ["E": 1, "W": -1][fields[6]]),
            let coordinate = Coordinate(latitude: latitude, longitude: longitude)
        else { return .damaged }
        guard latitude != 0 || longitude != 0 else { return .noFix }
        guard let time = timeOfDay(fields[1]), let day = day(fields[9]) else { return .untimed(coordinate) }
        return .point(
            TrackPoint(
                time: day.start + time, coordinate: coordinate, speed: Double(fields[7]).map { $0 * knot },
                bearing: Double(fields[8])))
    }

    /// From degrees and minutes, written together.
    private static func degrees(_ text: String, sign: Double?) -> Double? {
        guard let sign, let value = Double(text), value >= 0 else { return nil }
        let whole = (value / 100).rounded(.down)
        let minutes = value - whole * 100
        return minutes <= 60 ? sign * (whole + minutes / 60) : nil
    }

    private static func timeOfDay(_ text: String) -> Duration? {
        var scanner = ASCIIScanner(text)
        guard let hour = scanner.number(digits: 2), hour < 24, let minute = scanner.number(digits: 2), minute < 60,
            let second = Double(text.dropFirst(4)), (0..<61).contains(second)
        else { return nil }
        return .minutes(hour * 60 + minute) + .milliseconds(Int((second * 1000).rounded()))
    }

    /// GPS began in 1980.
    private static func day(_ text: String) -> UTCDay? {
        var scanner = ASCIIScanner(text)
        guard let day = scanner.number(digits: 2), let month = scanner.number(digits: 2),
            let year = scanner.number(digits: 2), scanner.isAtEnd
        else { return nil }
        return UTCDay(year: year + (year < 80 ? 2000 : 1900), month: month, day: day)
    }
}
