/// The 16 bytes by which a device is heard for about ten minutes.
public struct RollingIdentifier: Hashable, Sendable {
    public static let length = 16

    private let value: UInt128

    /// Nil unless there are exactly 16 bytes.
    public init?(bytes: some Collection<UInt8>) {
        guard bytes.count == Self.length else { return nil }
        self.init(block: bytes)
    }

    /// Takes the first 16 bytes.
    init(block: some Collection<UInt8>) {
        value = block.prefix(Self.length).reduce(0) { $0 << 8 | UInt128($1) }
    }

    public var bytes: [UInt8] {
        withUnsafeBytes(of: value.bigEndian) { Array($0) }
    }
}

extension RollingIdentifier: CustomStringConvertible, CustomReflectable {
    /// Redacted, so that an identifier cannot reach a log by accident.
    public var description: String { "RollingIdentifier(<redacted>)" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}
