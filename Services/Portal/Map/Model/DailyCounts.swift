import CercaBase

/// New cases on each of a run of days. Every other day has none.
struct DailyCounts: Equatable, Sendable {
    private(set) var first = 0
    private(set) var values: [Int32] = []
    /// What a running total stood at on the release's first day. It is in every total, and is no day's new cases.
    private var opening: Int32 = 0
    /// The last day with a report, if the cells after it were left empty. Nil until something has been added.
    private var lastKnown: Int32?

    init() {}

    /// `first` is a `UTCDay.number`.
    init(first: Int, values: [Int32], opening: Int32, lastKnown: Int32) {
        (self.opening, self.lastKnown) = (opening, lastKnown)
        guard let start = values.firstIndex(where: { $0 != 0 }), let end = values.lastIndex(where: { $0 != 0 })
        else { return }
        self.first = first + start
        self.values = Array(values[start...end])
    }

    var total: Int { values.reduce(Int(opening)) { $0 + Int($1) } }

    func isKnown(on day: UTCDay) -> Bool { day.number <= lastKnown ?? .max }

    subscript(day: UTCDay) -> Int {
        values.indices.contains(day.number - first) ? Int(values[day.number - first]) : 0
    }

    /// The sum up to and including `day`: of all days, or of the last few.
    func sum(through day: UTCDay, last count: Int? = nil) -> Int {
        let end = day.number - first + 1
        let days = (count.map { end - $0 } ?? min(end, 0))..<end
        return values[days.clamped(to: values.indices)].reduce(count == nil ? Int(opening) : 0) { $0 &+ Int($1) }
    }

    mutating func add(_ other: DailyCounts, times factor: Int = 1) {
        opening = Int32(clamping: Int(opening) + Int(other.opening) * factor)
        lastKnown = max(lastKnown ?? .min, other.lastKnown ?? .max)
        guard !other.values.isEmpty else { return }
        if values.isEmpty { first = other.first }
        values.insert(contentsOf: repeatElement(0, count: max(first - other.first, 0)), at: 0)
        first = min(first, other.first)
        let start = other.first - first
        values += repeatElement(0, count: max(start + other.values.count - values.count, 0))
        for index in other.values.indices {
            values[start + index] = Int32(clamping: Int(values[start + index]) + Int(other.values[index]) * factor)
        }
    }
}

/// Stored as base64 of variable-length numbers, after the first day, the opening and the last day known. Most take one byte.
extension DailyCounts: Codable {
    init(from decoder: any Decoder) throws {
        let bytes = try decoder.decodeText(expecting: "base64") { [UInt8](base64: $0) }
        var numbers: [Int32] = []
        var (folded, shift): (UInt32, UInt32) = (0, 0)
        for byte in bytes {
            folded |= UInt32(byte & 0x7F) << shift
            shift &+= 7
            guard byte < 0x80 else { continue }
            numbers.append(Int32(bitPattern: folded >> 1 ^ (0 &- (folded & 1))))
            (folded, shift) = (0, 0)
        }
        guard numbers.count >= 3 else { throw Failure("stored counts are cut short") }
        self.init(first: Int(numbers[0]), values: Array(numbers[3...]), opening: numbers[1], lastKnown: numbers[2])
    }

    func encode(to encoder: any Encoder) throws {
        var bytes: [UInt8] = []
        for number in [Int32(clamping: first), opening, lastKnown ?? .max] + values {
            var folded = UInt32(bitPattern: number << 1 ^ number >> 31)
            while folded >= 0x80 {
                bytes.append(UInt8(folded & 0x7F) | 0x80)
                folded >>= 7
            }
            bytes.append(UInt8(folded))
        }
        try bytes.base64.encode(to: encoder)
    }
}
