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
}
