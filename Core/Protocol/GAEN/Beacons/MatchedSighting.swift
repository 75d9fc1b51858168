import CercaBase

/// An advertisement that turned out to come from a published key, with its metadata decrypted.
public struct MatchedSighting: Hashable, Codable, Sendable {
    public let time: Instant
    /// In dBm.
    public let rssi: Int8
    /// In dBm.
    public let transmitPower: Int8
    public let calibrationConfidence: CalibrationConfidence
    /// Nil when unknown.
    public let secondsSinceLastScan: Int?

    public init(
        time: Instant, rssi: Int8, transmitPower: Int8, calibrationConfidence: CalibrationConfidence = .lowest,
        secondsSinceLastScan: Int? = nil
    ) {
        self.time = time
        self.rssi = rssi
        self.transmitPower = transmitPower
        self.calibrationConfidence = calibrationConfidence
        self.secondsSinceLastScan = secondsSinceLastScan
    }

    /// How much of the signal was lost, in dB, and never below 0.
    public var attenuation: Int { max(Int(transmitPower) - Int(rssi), 0) }
}
