/// How a case was established. The raw values are those of the export file.
public enum ReportType: Int, CaseIterable, Codable, Sendable {
    case unknown
    case confirmedTest
    case confirmedClinicalDiagnosis
    case selfReport
    /// Reserved by the protocol. Such keys are never matched.
    case recursive
    /// Withdraws an earlier report.
    case revoked

    /// Whether a published key of this type may be revised to `new`. A key is revised at most once.
    public func canBeRevised(to new: ReportType) -> Bool {
        switch self {
        case .selfReport: [.confirmedTest, .confirmedClinicalDiagnosis, .revoked].contains(new)
        case .confirmedClinicalDiagnosis: [.confirmedTest, .revoked].contains(new)
        default: false
        }
    }
}
