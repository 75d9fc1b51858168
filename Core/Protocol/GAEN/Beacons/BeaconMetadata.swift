/// How well a sender's transmit power is known for its model.
public enum CalibrationConfidence: Int, CaseIterable, Codable, Sendable {
    case lowest, low, medium, high
}

/// What a beacon says about its sender, under encryption.
public struct BeaconMetadata: Hashable, Sendable {
    public struct Version: Hashable, Sendable {
        public static let original = Version(major: 1, minor: 0)
        /// Version 1.1, which added the calibration confidence.
        public static let calibrated = Version(major: 1, minor: 1)

        public let major: UInt8
        public let minor: UInt8
    }

    public static let length = 4

    public let version: Version
    /// Always `lowest` in version 1.0, which cannot state it.
    public let calibrationConfidence: CalibrationConfidence
    /// In dBm.
    public let transmitPower: Int8

    public init(
        transmitPower: Int8, calibrationConfidence: CalibrationConfidence = .lowest, version: Version = .calibrated
    ) {
        self.version = version
        self.calibrationConfidence = version == .original ? .lowest : calibrationConfidence
        self.transmitPower = transmitPower
    }

    /// Nil unless there are exactly four bytes. Reserved bits are ignored.
    public init?(bytes: [UInt8]) {
        guard bytes.count == Self.length, let confidence = CalibrationConfidence(rawValue: Int(bytes[0] >> 2 & 3))
        else { return nil }
        self.init(
            transmitPower: Int8(bitPattern: bytes[1]), calibrationConfidence: confidence,
            version: Version(major: bytes[0] >> 6, minor: bytes[0] >> 4 & 3))
    }

    public var bytes: [UInt8] {
        let flags = version.major << 6 | version.minor << 4 | UInt8(calibrationConfidence.rawValue) << 2
        return [flags, UInt8(bitPattern: transmitPower), 0, 0]
    }
}
