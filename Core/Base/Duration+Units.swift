extension Duration {
    package static func minutes(_ count: Int) -> Duration { .seconds(count) * 60 }
    package static func hours(_ count: Int) -> Duration { .seconds(count) * 3600 }
    package static func days(_ count: Int) -> Duration { .seconds(count) * 86_400 }

    /// Truncated, and clamped far beyond any span between two instants.
    package var wholeMilliseconds: Int64 {
        Int64((attoseconds / 1_000_000_000_000_000).clamped(to: -(1 << 60)...(1 << 60)))
    }

    package var wholeSeconds: Int64 { wholeMilliseconds / 1000 }

    private static let units: [(suffix: String, milliseconds: Int64)] = [
        ("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1000), ("ms", 1),
    ]

    /// Reads a whole number and a unit, such as `1500ms`, `30s`, `15m`, `24h` or `14d`. Zero needs no unit.
    package init?(spelled text: String) {
        let digits = text.prefix { $0.isASCII && $0.isNumber }
        let suffix = text == "0" ? "s" : text.dropFirst(digits.count)
        guard let count = Int32(digits), let unit = Self.units.first(where: { $0.suffix == suffix }) else { return nil }
        self = .milliseconds(Int64(count) * unit.milliseconds)
    }

    /// The form that `init(spelled:)` reads, in the largest unit that fits exactly.
    package var spelled: String {
        let total = wholeMilliseconds
        guard total != 0, let unit = Self.units.first(where: { total % $0.milliseconds == 0 }) else { return "0" }
        return "\(total / unit.milliseconds)\(unit.suffix)"
    }
}
