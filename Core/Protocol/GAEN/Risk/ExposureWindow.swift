import CercaBase

/// How infectious a key's owner was on the key's day. The raw values are Apple's.
public enum Infectiousness: Int, CaseIterable, Codable, Sendable {
    /// Apple's `none`, a name that Swift would confuse with nil.
    case notInfectious
    case standard
    case high
}

/// What one Bluetooth scan heard of one key.
public struct ScanInstance: Hashable, Codable, Sendable {
    /// In dB.
    public let minimumAttenuation: Int
    /// The mean in dB, rounded.
    public let typicalAttenuation: Int
    /// The time that the scan stands for, from 0 to 300.
    public let secondsSinceLastScan: Int
}

/// The scans of one key that began within 30 minutes on one day.
public struct ExposureWindow: Hashable, Codable, Sendable {
    public let date: UTCDay
    public let diagnosisReportType: ReportType
    public let infectiousness: Infectiousness
    /// The lowest among the window's sightings.
    public let calibrationConfidence: CalibrationConfidence
    /// From 1 to 4 as the authority defines them, or 0 for unknown.
    public let variantOfConcernType: Int
    /// In time order.
    public let scanInstances: [ScanInstance]
}
