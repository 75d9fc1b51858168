import CercaBase
import CercaGeo

/// Where a receiver was at one moment, as it said so. The service decides whether to believe it.
package struct Fix: Hashable, Codable, Sendable {
    package var time: Instant
    package var latitude: Double
    package var longitude: Double
    /// Metres.
    package var accuracy: Double?
    /// Metres above the sea.
    package var altitude: Double?
    /// Metres a second.
    package var speed: Double?
    /// Degrees clockwise from north.
    package var bearing: Double?
    /// Per cent.
    package var battery: Double?

    package init(
        time: Instant, latitude: Double, longitude: Double, accuracy: Double? = nil, altitude: Double? = nil,
        speed: Double? = nil, bearing: Double? = nil, battery: Double? = nil
    ) {
        self.time = time
        self.latitude = latitude
        self.longitude = longitude
        self.accuracy = accuracy
        self.altitude = altitude
        self.speed = speed
        self.bearing = bearing
        self.battery = battery
    }

    /// Nil when out of range, and for exactly 0,0, which receivers send when they have no fix.
    package var coordinate: Coordinate? {
        latitude == 0 && longitude == 0 ? nil : Coordinate(latitude: latitude, longitude: longitude)
    }
}

/// What Cerca's own clients post.
package struct FixBatch: Codable, Sendable {
    package static let limit = 1000

    package var fixes: [Fix]

    package init(fixes: [Fix]) {
        self.fixes = fixes
    }
}

/// What became of a batch. Every fix in it is dealt with, and must not be sent again.
package struct FixReceipt: Codable, Sendable {
    package let stored: Int
    package let setAside: Int
    /// How often the network wants a fix.
    package let intervalSeconds: Int
    /// While false, fixes are discarded.
    package let isSharing: Bool

    package init(stored: Int, setAside: Int, intervalSeconds: Int, isSharing: Bool) {
        self.stored = stored
        self.setAside = setAside
        self.intervalSeconds = intervalSeconds
        self.isSharing = isSharing
    }
}
