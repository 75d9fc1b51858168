import CercaBase

/// The keys that were reported in one two-hour period.
public struct Batch: Hashable, Sendable {
    /// The size of the largest batch that is read, which is about 1.5 million keys.
    public static let byteLimit = 64 << 20
    /// A key is ratcheted once for each day of its age, so an absurd date would cost a million hashes.
    public static let oldestKeyDays = 90

    public let releaseTime: ReleaseTime
    public private(set) var keys: [DayKey]
    /// How many entries were left out when reading, for a wrong length or an absurd date.
    public private(set) var skippedKeys = 0

    public init(releaseTime: ReleaseTime, keys: [DayKey]) {
        self.releaseTime = releaseTime
        self.keys = keys
    }

    /// One bad entry must not cost a device the rest of the batch, so it is counted and left out.
    init(releaseMilliseconds: Int64, keys: [DayKey], amongEntries entries: Int) throws(Failure) {
        guard releaseMilliseconds > 0, let releaseTime = ReleaseTime(milliseconds: releaseMilliseconds) else {
            throw Failure("its release time is missing, or is not a multiple of two hours in milliseconds")
        }
        let oldest = releaseTime.instant.day.advanced(by: -Self.oldestKeyDays)
        let areAllRecent = keys.allSatisfy { $0.day >= oldest }
        self.init(releaseTime: releaseTime, keys: areAllRecent ? keys : keys.filter { $0.day >= oldest })
        skippedKeys = entries - self.keys.count
    }
}
