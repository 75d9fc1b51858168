import CercaBase
import CercaGeo

/// Finds points in what gpsd sends. One moment can come as several reports, each with a part of what is known.
package struct GPSReports {
    private struct Report: Decodable {
        let `class`: String
        let mode: Int?
        let time: Instant?
        let lat: Double?
        let lon: Double?
        let altMSL: Double?
        let alt: Double?
        let speed: Double?
        let track: Double?
        let eph: Double?
        let epx: Double?
        let epy: Double?

        var point: TrackPoint? {
            guard `class` == "TPV", mode ?? 0 >= 2, let time, let lat, let lon, lat != 0 || lon != 0,
                let coordinate = Coordinate(latitude: lat, longitude: lon)
            else { return nil }
            return TrackPoint(
                time: time, coordinate: coordinate, accuracy: eph ?? [epx, epy].compactMap { $0 }.max(),
                altitude: altMSL ?? alt, speed: speed, bearing: track)
        }
    }

    private static let lineLimit = 1 << 16

    private var line: [UInt8] = []
    private var held: TrackPoint?

    package init() {}

    /// The points that are complete. The bytes may come in any pieces.
    package mutating func read(_ bytes: some Sequence<UInt8>) -> [TrackPoint] {
        var points: [TrackPoint] = []
        for byte in bytes {
            guard byte == UInt8(ascii: "\n") else {
                if line.count < Self.lineLimit { line.append(byte) }
                continue
            }
            let found = (try? JSON.decode(Report.self, from: line))?.point
            line.removeAll(keepingCapacity: true)
            guard var point = found else { continue }
            if held?.time != point.time { points += flush() }
            point.accuracy = point.accuracy ?? held?.accuracy
            point.altitude = point.altitude ?? held?.altitude
            point.speed = point.speed ?? held?.speed
            point.bearing = point.bearing ?? held?.bearing
            held = point
        }
        return points
    }

    /// The point that was waiting for more reports, when no more are coming.
    package mutating func flush() -> [TrackPoint] {
        held.take().map { [$0] } ?? []
    }
}
