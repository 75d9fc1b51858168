/// Everything that an app's home screen shows.
public struct DeviceStatus: Hashable, Sendable {
    public enum State: String, Codable, Sendable {
        case healthy
        /// There is at least one exposure day.
        case exposed
        /// This device's keys were reported.
        case infected
    }

    public enum Authorization: String, Codable, Sendable {
        /// The user has not been asked.
        case unknown
        case notAuthorized
        case authorized
    }

    /// Whether tracing works and, if not, why.
    public enum Activity: String, Codable, Sendable {
        case active
        case disabled
        case bluetoothOff
        /// A positive test has been reported.
        case restricted
        case unauthorized
    }

    public let state: State
    public let authority: Authority?
    public let authorization: Authorization
    public let activity: Activity
    public let isTracing: Bool
    /// Oldest first.
    public let exposureDays: [ExposureDay]
    /// Those of them that the user has seen in the app.
    public let acknowledgedDays: [UTCDay]
    /// How many sightings are kept. DP-3T turns them into contacts at each sync.
    public let sightings: Int
    /// How many contacts are kept, with anyone.
    public let contacts: Int
    public let testResults: [TestResult]
    public let reportedAt: Instant?
    /// Whether a later code can confirm or withdraw the report.
    public let isReportRevisable: Bool
    /// After a patient's link was shown: when the device will start a new key chain by itself.
    public let keyRenewal: Instant?
    /// Whether a report is saved and will be sent again.
    public let hasPendingReport: Bool
    /// Whether a saved report was given up in the last 14 days, so that the user needs a new code.
    public let hasLostReport: Bool
    /// Why the last attempt to send a report failed.
    public let reportError: DeviceError?
    /// How many published files have been matched since joining. It is no position in an index that retention
    /// shortens; the device keeps its place by itself.
    public let nextFileIndex: Int
    /// The last sync or detection that succeeded.
    public let lastSync: Instant?
    /// Why the last sync failed; nil if it did not.
    public let syncError: DeviceError?
}

/// A day on which this device was near infected people for long enough. It never says who they were.
public struct ExposureDay: Hashable, Codable, Sendable {
    public let day: UTCDay
    /// When the device found out.
    public let foundAt: Instant
}

/// What a sync did.
public struct SyncResult: Hashable, Sendable {
    /// How many published files were matched.
    public internal(set) var files = 0
    public internal(set) var keysChecked = 0
    /// The days that this sync was the first to find. Each is given once, ever.
    public internal(set) var newExposureDays: [ExposureDay] = []
}

/// Something that an app would tell its user.
public enum DeviceEvent: Hashable, Sendable {
    case exposed(ExposureDay)
    /// A report was taken back, or the authority changed its scoring, so that day no longer warns.
    case exposureWithdrawn(UTCDay)
    /// This device's keys are with the authority, and tracing has stopped.
    case reported
    case reportWithdrawn
    case reportFailed(DeviceError)
    case synced
    case syncFailed(DeviceError)
}
