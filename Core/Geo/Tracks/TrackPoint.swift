import CercaBase

/// Where a receiver was at one moment.
package struct TrackPoint: Hashable, Sendable {
    package var time: Instant
    package var coordinate: Coordinate
    /// The likely error, in metres.
    package var accuracy: Double?
    /// Metres above the sea.
    package var altitude: Double?
    /// Metres a second.
    package var speed: Double?
    /// Degrees clockwise from north.
    package var bearing: Double?
    /// Per cent.
    package var battery: Double?
    /// Tells apart the devices and files of one history.
    package var recorder = 0
    /// The recording was interrupted just before it, so the way to it is not known.
    package var resumes = false

    /// A measurement that no receiver could have made is left out.
    package init(
        time: Instant, coordinate: Coordinate, accuracy: Double? = nil, altitude: Double? = nil, speed: Double? = nil,
        bearing: Double? = nil, battery: Double? = nil
    ) {
        func checked(_ value: Double?, _ range: ClosedRange<Double>) -> Double? {
            value.flatMap { range.contains($0) ? $0 : nil }
        }
        self.time = time
        self.coordinate = coordinate
        self.accuracy = checked(accuracy, 0...20_000_000)
        self.altitude = checked(altitude, -12_000...100_000)
        self.speed = checked(speed, 0...1000)
        self.bearing = checked(bearing, 0...360)
        self.battery = checked(battery, 0...100)
    }

    /// The error in metres that a horizontal dilution of precision stands for, in an ordinary receiver.
    static func accuracy(ofDilution dilution: Double?) -> Double? {
        dilution.flatMap { $0 > 0 ? $0 * 5 : nil }
    }

    func metres(to other: TrackPoint) -> Double { coordinate.distance(to: other.coordinate) }

    func seconds(to other: TrackPoint) -> Double { Double(other.time.milliseconds - time.milliseconds) / 1000 }
}
