/// The 16 bytes that a device broadcasts for a quarter of an hour.
public struct EphID: Hashable, Sendable {
    public static let length = 16

    private let value: UInt128

    /// Nil unless there are exactly 16 bytes.
    public init?(bytes: some Collection<UInt8>) {
        guard bytes.count == Self.length else { return nil }
        value = Array(bytes).reduce(0) { $0 << 8 | UInt128($1) }
    }

    public var bytes: [UInt8] {
        withUnsafeBytes(of: value.bigEndian) { Array($0) }
    }
}

extension EphID: CustomStringConvertible, CustomReflectable {
    /// Redacted, so that an identifier cannot reach a log by accident.
    public var description: String { "EphID(<redacted>)" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}
