import CercaProtobuf

/// A usable key of an export file in a form that needs no allocation, since nearly all of them are read only once.
package struct KeyRecord: Hashable, Sendable {
    /// The key's first and last eight bytes, each as a little-endian number.
    package private(set) var low: UInt64 = 0
    package private(set) var high: UInt64 = 0
    package private(set) var start: Int32 = 0
    package private(set) var period: Int32 = 0
    private var transmissionRisk: Int32 = 0
    private var daysSinceOnset: Int32?
    private var reportType: Int32?
    private var variant: Int32?
    package let isRevised: Bool

    /// Nil for a key with a wrong length, start or period.
    @inline(__always)
    init?(at range: Range<Int>, in bytes: Span<UInt8>, isRevised: Bool) throws(ProtobufError) {
        self.isRevised = isRevised
        var secret = 0..<0
        var cursor = ProtobufCursor(over: range)
        while let field = try cursor.next(in: bytes) {
            switch field {
            case (1, .bytes(let range)): secret = range
            case (2, .integer(let number)): transmissionRisk = Int32(truncatingIfNeeded: number)
            case (3, .integer(let number)): start = Int32(truncatingIfNeeded: number)
            case (4, .integer(let number)): period = Int32(truncatingIfNeeded: number)
            case (5, .integer(let number)): reportType = Int32(truncatingIfNeeded: number)
            case (6, .integer(let zigzag)):
                daysSinceOnset = Int32(truncatingIfNeeded: (zigzag & 0xFFFF_FFFF) >> 1 ^ -(zigzag & 1))
            case (8, .integer(let number)): variant = Int32(truncatingIfNeeded: number)
            default: continue
            }
        }
        // Absent means a whole day, and Apple reads a written 0 the same way.
        if period == 0 { period = Int32(IntervalNumber.perDay) }
        guard secret.count == TemporaryKey.length, start >= 0, period > 0, period <= IntervalNumber.perDay else {
            return nil
        }
        low = bytes.littleEndian(at: secret.lowerBound..<secret.lowerBound + 8)
        high = bytes.littleEndian(at: secret.lowerBound + 8..<secret.lowerBound + 16)
    }

    /// A report type that this version does not know counts as absent, as protobuf prescribes.
    package var key: DiagnosisKey? {
        let bytes = [low, high].flatMap { half in (0..<8).map { UInt8(truncatingIfNeeded: half >> (8 * $0)) } }
        return TemporaryKey(bytes: bytes, start: IntervalNumber(Int(start)), period: Int(period)).map {
            DiagnosisKey(
                key: $0, transmissionRisk: Int(transmissionRisk),
                reportType: reportType.flatMap { ReportType(rawValue: Int($0)) },
                daysSinceOnset: daysSinceOnset.map(Int.init), variant: variant.map(Int.init))
        }
    }
}
