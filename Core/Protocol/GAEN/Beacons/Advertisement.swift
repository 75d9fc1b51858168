import CercaBase

/// One hearing of another device's beacon.
public struct Advertisement: Hashable, Sendable {
    public static let payloadLength = RollingIdentifier.length + BeaconMetadata.length
    /// The RSSI with which Bluetooth controllers say that they have no reading.
    public static let noReading: Int8 = 127

    public let time: Instant
    public let identifier: RollingIdentifier
    /// In dBm.
    public let rssi: Int8
    /// Nil when unknown.
    public let secondsSinceLastScan: Int?
    let encryptedMetadata: [UInt8]

    /// Nil unless the payload is exactly 20 bytes. A negative gap, from a clock that stepped back, counts as unknown.
    public init?(time: Instant, payload: some Collection<UInt8>, rssi: Int8, secondsSinceLastScan: Int? = nil) {
        guard payload.count == Self.payloadLength else { return nil }
        self.time = time
        self.rssi = rssi
        self.secondsSinceLastScan = secondsSinceLastScan.flatMap { $0 < 0 ? nil : $0 }
        identifier = RollingIdentifier(block: payload)
        encryptedMetadata = Array(payload.dropFirst(RollingIdentifier.length))
    }

    public var payload: [UInt8] { identifier.bytes + encryptedMetadata }
}
