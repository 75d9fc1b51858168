/// Who to join. Get the fingerprint or the key from the authority itself, not from its server.
public struct JoinRequest: Hashable, Codable, Sendable {
    public let url: String
    public let fingerprint: String?
    /// As PEM text. With it, a DP-3T server that publishes no profile can be joined too.
    public let publicKey: String?

    public init(url: String, fingerprint: String? = nil, publicKey: String? = nil) {
        self.url = url
        self.fingerprint = fingerprint
        self.publicKey = publicKey
    }
}

/// A positive test.
public struct ReportRequest: Hashable, Codable, Sendable {
    /// The authority's 12 digits, with any spaces or hyphens.
    public let code: String
    /// When symptoms began. The keys go from two days before it or, with nil, for the last 14 days.
    public let onset: UTCDay?

    public init(code: String, onset: UTCDay? = nil) {
        self.code = code
        self.onset = onset
    }
}

/// The body of a request that turns something on or off.
package struct Switch: Codable, Sendable {
    package let on: Bool
}

/// What a patient's QR code holds.
public struct PatientCode: Hashable, Codable, Sendable {
    /// It holds a secret key.
    public let url: String
    /// The key yields every identifier from this day on.
    public let since: UTCDay

    package init(url: String, since: UTCDay) {
        self.url = url
        self.since = since
    }
}

/// What a sync did.
public struct SyncSummary: Hashable, Codable, Sendable {
    public let files: Int
    public let keysChecked: Int
    public let newExposureDays: [UTCDay]

    package init(files: Int, keysChecked: Int, newExposureDays: [UTCDay]) {
        self.files = files
        self.keysChecked = keysChecked
        self.newExposureDays = newExposureDays
    }
}

/// What a daemon tells those who listen.
public enum DaemonEvent: Hashable, Sendable {
    /// Sent first, and after every change.
    case status(DaemonStatus)
    /// A new exposure was found, on that day.
    case exposed(UTCDay)
    /// This device's keys are with the authority, by its own report or through the console.
    case reported
}
