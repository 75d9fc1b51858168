import FoundationEssentials

/// A test that the user told the app about. It is kept, sealed, for 28 days from its date.
public struct TestResult: Hashable, Codable, Identifiable, Sendable {
    static let retentionDays = 28

    public let id: UUID
    public var dateAdministered: UTCDay
    /// Whether the user finished entering it.
    public var isAdded: Bool
    /// Whether keys were reported for it.
    public internal(set) var isShared = false

    public init(id: UUID = UUID(), dateAdministered: UTCDay, isAdded: Bool = true) {
        self.id = id
        self.dateAdministered = dateAdministered
        self.isAdded = isAdded
    }
}
