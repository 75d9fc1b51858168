extension [UInt8] {
    /// The number's lowest `count` bytes, highest first.
    package init(bigEndian number: some BinaryInteger, count: Int) {
        self = (0..<count).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
    }
}

extension Collection<UInt8> {
    /// Up to seven bytes, highest first, as a number.
    package var bigEndianNumber: Int { reduce(0) { $0 << 8 | Int($1) } }
}
