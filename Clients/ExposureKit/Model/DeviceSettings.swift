/// What an app may tune.
public struct DeviceSettings: Hashable, Sendable {
    /// DP-3T's thresholds, in place of the authority's.
    public var rules: ExposureRules?
    /// GAEN's scoring, in place of the authority's.
    public var risk: RiskConfiguration?
    /// What GAEN beacons say that the radio sends with, in dBm.
    public var transmitPower: Int8 = -21
    /// A device syncs at a random moment within this long of each two-hour release, so that not all come at once.
    public var syncJitter = Duration.minutes(30)
    /// The mean time between fake reports. With nil none are sent, and any upload then reveals a diagnosis.
    public var fakeReportInterval: Duration? = .days(5)
    /// A PEM file of certificate authorities to trust in place of the system's.
    public var certificateFile: String?

    public init() {}

    func rules(under authority: Authority?) -> ExposureRules {
        rules ?? authority?.profile?.configuration.rules ?? ExposureRules()
    }

    func risk(under authority: Authority?) -> RiskConfiguration {
        risk ?? authority?.profile?.configuration.risk ?? .standard
    }
}
