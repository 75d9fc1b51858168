/// A temporary key as it is published, with what the authority says about the case.
public struct DiagnosisKey: Hashable, Codable, Sendable {
    public var key: TemporaryKey
    /// From 0 to 8 when a server sets it. A file may hold any number.
    public var transmissionRisk: Int
    public var reportType: ReportType?
    /// The key's day minus the day when symptoms began. Nil is not the same as 0.
    public var daysSinceOnset: Int?
    /// The variant of concern, from 1 to 4 as the authority defines them, or 0 for unknown.
    public var variant: Int?

    public init(
        key: TemporaryKey, transmissionRisk: Int = 0, reportType: ReportType? = nil, daysSinceOnset: Int? = nil,
        variant: Int? = nil
    ) {
        self.key = key
        self.transmissionRisk = transmissionRisk
        self.reportType = reportType
        self.daysSinceOnset = daysSinceOnset
        self.variant = variant
    }
}
