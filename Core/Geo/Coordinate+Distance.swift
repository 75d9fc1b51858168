import Glibc

extension Coordinate {
    /// The mean radius of the Earth.
    static let earthRadius = 6_371_008.8

    /// Metres along a great circle, which is within 0.6% of the distance over the real ellipsoid.
    package func distance(to other: Coordinate) -> Double {
        let radians = Double.pi / 180
        let north = sin((other.latitude - latitude) * radians / 2)
        let east = sin((other.longitude - longitude) * radians / 2)
        let narrowing = cos(latitude * radians) * cos(other.latitude * radians)
        let haversine = north * north + narrowing * east * east
        return 2 * Self.earthRadius * asin(min(1, haversine.squareRoot()))
    }

    /// The direction in which to set out, in degrees clockwise from north, from 0 to 360.
    package func bearing(to other: Coordinate) -> Double {
        let radians = Double.pi / 180
        let (from, to, turn) = (latitude * radians, other.latitude * radians, (other.longitude - longitude) * radians)
        let north = cos(from) * sin(to) - sin(from) * cos(to) * cos(turn)
        let degrees = atan2(sin(turn) * cos(to), north) / radians
        return degrees < 0 ? degrees + 360 : degrees
    }
}
