/// What an app may tune.
public struct DeviceSettings: Hashable, Sendable {
    public var rules = ExposureRules()
    /// A device syncs at a random moment within this long of each two-hour release, so that not all come at once.
    public var syncJitter = Duration.minutes(30)
    /// The mean time between fake reports. With nil none are sent, and any upload then reveals a diagnosis.
    public var fakeReportInterval: Duration? = .days(5)
    /// A PEM file of certificate authorities to trust in place of the system's.
    public var certificateFile: String?

    public init() {}
}
