/// What a code attests.
public enum TestType: String, CaseIterable, Codable, Sendable {
    case confirmed
    /// A clinical diagnosis, without a test.
    case likely
    /// It withdraws an earlier report.
    case negative
    case userReport = "user-report"

    /// The types that an app can handle if it names this one.
    package var implied: Set<TestType> {
        switch self {
        case .confirmed: [.confirmed]
        case .likely, .userReport: [self, .confirmed]
        case .negative: [.negative, .likely, .confirmed]
        }
    }
}
