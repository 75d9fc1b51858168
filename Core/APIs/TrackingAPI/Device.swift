import CercaBase

/// What can send positions with a device's token. The name is the `APP` of `/tracking/in/APP/TOKEN`.
package enum App: String, Codable, CaseIterable, Sendable {
    case traccar, owntracks, gpslogger, osmand, overland
    /// Cerca's own client for Linux.
    case cerca

    package var title: String {
        switch self {
        case .traccar: "Traccar Client"
        case .owntracks: "OwnTracks"
        case .gpslogger: "GPSLogger"
        case .osmand: "OsmAnd"
        case .overland: "Overland"
        case .cerca: "Cerca (Linux)"
        }
    }
}

package struct Device: Codable, Sendable {
    package struct Count: Codable, Sendable {
        package let reason: Trouble
        package let times: Int
        package let lastAt: Instant

        package init(reason: Trouble, times: Int, lastAt: Instant) {
            self.reason = reason
            self.times = times
            self.lastAt = lastAt
        }
    }

    package let id: Int
    package let name: String
    package let createdAt: Instant
    package let createdBy: String
    /// When it last made contact, with or without a position.
    package var seenAt: Instant?
    package var troubles: [Count] = []

    package init(id: Int, name: String, createdAt: Instant, createdBy: String, seenAt: Instant?) {
        self.id = id
        self.name = name
        self.createdAt = createdAt
        self.createdBy = createdBy
        self.seenAt = seenAt
    }
}

package struct NewDevice: Codable, Sendable {
    package let name: String
    /// That the member agrees to share their position. It must be true.
    package let hasConsent: Bool

    package init(name: String, hasConsent: Bool) {
        self.name = name
        self.hasConsent = hasConsent
    }
}

/// How to set up a new device. It cannot be given again.
package struct DeviceSetUp: Codable, Sendable {
    package struct Links: Codable, Sendable {
        package let app: App
        /// Where the app sends positions.
        package let url: String
        /// What sets the app up, when it is opened on the phone or pasted into the app.
        package let link: String
        /// The text for a QR code that does the same.
        package let qrCode: String

        package init(app: App, url: String, link: String, qrCode: String) {
            self.app = app
            self.url = url
            self.link = link
            self.qrCode = qrCode
        }
    }

    package let id: Int
    package let token: String
    package let intervalSeconds: Int
    /// False if the member has turned sharing off, which a new device does not undo.
    package let isSharing: Bool
    package let apps: [Links]

    package init(id: Int, token: String, intervalSeconds: Int, isSharing: Bool, apps: [Links]) {
        self.id = id
        self.token = token
        self.intervalSeconds = intervalSeconds
        self.isSharing = isSharing
        self.apps = apps
    }
}
