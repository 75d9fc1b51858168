/// Everything that a client shows. Texts are in the language that was asked for.
public struct DaemonStatus: Hashable, Codable, Sendable {
    public enum State: String, Codable, Sendable {
        case healthy
        /// There is at least one exposure.
        case exposed
        /// This device's keys were reported, and tracing has ended.
        case infected
    }

    /// The health authority that the device has joined.
    public struct Authority: Hashable, Codable, Sendable {
        /// It may be empty.
        public let name: String
        public let url: String
        public let fingerprint: String
        /// `dp3t` or `gaen`.
        public let `protocol`: String
        /// Where it says how to protect oneself, and how to isolate.
        public let adviceURL: String

        package init(name: String, url: String, fingerprint: String, protocol: String, adviceURL: String) {
            self.name = name
            self.url = url
            self.fingerprint = fingerprint
            self.protocol = `protocol`
            self.adviceURL = adviceURL
        }
    }

    /// A day on which the device was near an infected person for long enough.
    public struct Exposure: Hashable, Codable, Sendable {
        public let day: UTCDay
        public let daysAgo: Int
        /// Until the user has acknowledged it.
        public let isNew: Bool

        package init(day: UTCDay, daysAgo: Int, isNew: Bool) {
            self.day = day
            self.daysAgo = daysAgo
            self.isNew = isNew
        }
    }

    public struct Radio: Hashable, Codable, Sendable {
        public package(set) var adapter: String?
        /// It is here even while tracing is off.
        public package(set) var problem: Trouble?
        /// Whether a beacon is on the air.
        public package(set) var advertising = false
        /// In dBm.
        public package(set) var transmitPower: Int?
        public package(set) var lastScan: Instant?
        /// How many devices that scan heard.
        public package(set) var nearby = 0
        public package(set) var malformedPackets = 0
        public package(set) var droppedBeacons = 0

        package init() {}
    }

    /// By the daemon's clock, which in the demonstration is not the machine's.
    public package(set) var now: Instant
    public package(set) var state = State.healthy
    public package(set) var authority: Authority?
    /// Whether the user has agreed to take part.
    public package(set) var consent = false
    /// The user's switch.
    public package(set) var tracing = false
    /// Whether tracing is on and works. If not, the first of `problems` says why.
    public package(set) var active = false
    /// What stops tracing first, then what stops warnings or a report.
    public package(set) var problems: [Trouble] = []
    public package(set) var radio = Radio()
    /// How many sightings are kept. DP-3T turns them into contacts at each sync.
    public package(set) var sightings = 0
    public package(set) var contacts = 0
    /// Oldest first.
    public package(set) var exposures: [Exposure] = []
    public package(set) var lastSync: Instant?
    public package(set) var reportedAt: Instant?
    /// Whether a report is saved and will be sent again.
    public package(set) var reportPending = false
    /// Whether a later code can still confirm or withdraw the report, which was of a likely case.
    public package(set) var reportRevisable = false
    /// While a QR code has been shown and no result entered: when the device will start a new key chain by itself.
    public package(set) var keyRenewal: Instant?

    package init(now: Instant) {
        self.now = now
    }
}
