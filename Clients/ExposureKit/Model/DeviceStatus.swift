/// Everything that an app's home screen shows.
public struct DeviceStatus: Hashable, Sendable {
    public enum State: String, Codable, Sendable {
        case healthy
        /// There is at least one exposure day.
        case exposed
        /// This device's keys were reported.
        case infected
    }

    public let state: State
    public let authority: Authority?
    public let isTracing: Bool
    /// Oldest first.
    public let exposureDays: [ExposureDay]
    /// How many sightings wait to be turned into contacts.
    public let sightings: Int
    /// How many contacts are kept, with anyone.
    public let contacts: Int
    public let reportedAt: Instant?
    /// Whether a report is saved and will be sent again.
    public let hasPendingReport: Bool
    /// Why the last attempt to send a report failed.
    public let reportError: DeviceError?
    /// The last sync that succeeded.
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
    /// This device's keys are with the authority, and tracing has stopped.
    case reported
    case reportFailed(DeviceError)
    case synced
    case syncFailed(DeviceError)
}
