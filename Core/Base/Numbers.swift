extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension Int64 {
    /// Division that rounds toward the past for times before 1970 too. The divisor is positive.
    func flooredQuotient(by divisor: Int64) -> Int64 {
        self / divisor - (self % divisor < 0 ? 1 : 0)
    }
}

extension Int {
    /// Decimal digits with leading zeros.
    package func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(width - digits.count, 0)) + digits
    }

    /// Decimal digits with a comma between thousands.
    package var grouped: String {
        magnitude < 1000 ? String(self) : (self / 1000).grouped + "," + Int(magnitude % 1000).padded(to: 3)
    }

    /// `1 key`, `2 keys`.
    package func counting(_ singular: String, plural: String? = nil) -> String {
        "\(grouped) \(self == 1 ? singular : plural ?? singular + "s")"
    }
}
