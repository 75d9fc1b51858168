import CercaBase
import CercaGeo
import CercaTrackingAPI

/// An invented member who drives between two places, and rests at each. Where they are follows from the time alone.
struct SampleRound: Sendable {
    /// Long enough to end a trip.
    private static let rest = 360.0
    /// There and back, with both rests.
    private static let period = Duration.minutes(40)

    let name: String
    let email: String
    private let delay: Duration
    private let corners: [Coordinate]

    /// They go out along one pair of a rectangle's sides, and come back along the other.
    init(_ name: String, email: String, from start: PlaceDraft, to end: PlaceDraft, delay: Duration) {
        self.delay = delay
        self.name = name
        self.email = email
        corners = [(start, start), (end, start), (end, end), (start, end), (start, start)].compactMap {
            Coordinate(latitude: $0.latitude, longitude: $1.longitude)
        }
    }

    /// When the round that is under way at that time began.
    func start(before time: Instant) -> Instant { (time - delay).roundedDown(to: Self.period) + delay }

    func fix(at time: Instant) -> Fix {
        let sides = zip(corners, corners.dropFirst()).map { (from: $0, to: $1, metres: $0.distance(to: $1)) }
        let speed = sides.map(\.metres).reduce(0, +) / (Self.period / .seconds(1) - 2 * Self.rest)
        var left = (time - start(before: time)) / .seconds(1)
        var fix = Fix(
            time: time, latitude: corners[0].latitude, longitude: corners[0].longitude, accuracy: 8, altitude: 2800,
            speed: 0, battery: (95 - left / 60).rounded())
        for (number, side) in sides.enumerated() {
            if number.isMultiple(of: 2) { left -= Self.rest }
            guard left > 0 else { break }
            let part = min(1, left * speed / side.metres)
            fix = Fix(
                time: time, latitude: side.from.latitude + part * (side.to.latitude - side.from.latitude),
                longitude: side.from.longitude + part * (side.to.longitude - side.from.longitude), accuracy: 8,
                altitude: 2800, speed: part < 1 ? speed : 0, bearing: side.from.bearing(to: side.to),
                battery: fix.battery)
            left -= side.metres / speed
        }
        return fix
    }

    /// A round on each of the last two days, the last whole round, and the present one so far.
    func history(until now: Instant) -> [Fix] {
        let step = Duration.seconds(30)
        let starts = [now - .days(2), now - .days(1), now - Self.period, now].map(start)
        // The steps past a round's end are its arrival.
        let times = starts.flatMap { start in (0..<Int(Self.period / step) + 4).map { start + step * $0 } }
        return times.filter { $0 < now }.map(fix)
    }
}
