import CercaBase

/// One hearing of another device's identifier.
public struct Handshake: Hashable, Sendable {
    /// The power assumed when an advertisement does not state it, in dBm.
    public static let assumedTransmitPower: Int8 = 12
    /// The RSSI with which Bluetooth controllers say that they have no reading.
    public static let noReading: Int8 = 127

    public let time: Instant
    public let ephID: EphID
    /// In dBm.
    public let transmitPower: Int8
    /// In dBm.
    public let rssi: Int8

    public init(time: Instant, ephID: EphID, transmitPower: Int8? = nil, rssi: Int8) {
        self.time = time
        self.ephID = ephID
        self.transmitPower = transmitPower ?? Self.assumedTransmitPower
        self.rssi = rssi
    }

    /// How much of the signal was lost, in dB. It grows with distance, but is a poor ruler.
    public var attenuation: Int { Int(transmitPower) - Int(rssi) }
}
