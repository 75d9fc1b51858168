import CercaBase

/// All that is kept of the handshakes with one identifier.
public struct Contact: Hashable, Sendable {
    /// The first handshake's time, rounded down to two hours.
    public let date: Instant
    public let ephID: EphID
    /// How many of the three five-minute windows were near. Only these count toward an exposure.
    public let nearWindows: Int
    /// How many of the three had any handshake.
    public let heardWindows: Int

    public init(date: Instant, ephID: EphID, nearWindows: Int, heardWindows: Int) {
        self.date = date
        self.ephID = ephID
        self.heardWindows = heardWindows.clamped(to: 0...ExposureRules.windowsPerContact)
        self.nearWindows = nearWindows.clamped(to: 0...self.heardWindows)
    }
}

/// The three kinds of contact in Applacovid's manual.
public enum ContactClass: String, CaseIterable, Codable, CodingKeyRepresentable, Sendable {
    /// Two people passed each other, at whatever distance.
    case farAndBrief
    /// They stayed within radio range, but not close.
    case farAndLong
    /// They stayed close, as in a conversation.
    case nearAndLong
}

extension ContactClass: CustomStringConvertible {
    public var description: String {
        switch self {
        case .farAndBrief: "far and brief"
        case .farAndLong: "far and long"
        case .nearAndLong: "near and long"
        }
    }
}
