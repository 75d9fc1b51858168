import CercaBase
import CercaGeo
import CercaTrackingAPI

/// Whether a member is at a place. One fix never changes it, so a spike raises nothing.
struct Presence: Equatable, Sendable {
    /// How much later a second fix on the other side must be, to settle it.
    static let dwell = Duration.seconds(20)

    var isInside = false
    /// The time of the first fix on the other side, while that is not settled.
    var crossedAt: Instant?

    /// Gives the time of the crossing, if this fix settles one.
    mutating func observe(_ point: Point, at place: Place) -> Instant? {
        guard let isInsideNow = place.holds(point) else { return nil }
        guard isInsideNow != isInside else {
            crossedAt = nil
            return nil
        }
        let first = crossedAt ?? point.time
        crossedAt = first
        guard point.time - first >= Self.dwell else { return nil }
        self = Presence(isInside: isInsideNow)
        return first
    }
}

extension Place {
    /// Nil when the fix cannot tell: it is too vague, or in the band around the circle that drift reaches.
    func holds(_ point: Point) -> Bool? {
        guard let centre = Coordinate(latitude: latitude, longitude: longitude) else { return nil }
        let (distance, accuracy) = (centre.distance(to: point.coordinate), point.fix.accuracy ?? 0)
        if distance <= radius, accuracy <= max(radius, 50) { return true }
        return distance - accuracy > radius + max(30, radius / 10) ? false : nil
    }
}
