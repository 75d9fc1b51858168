import CercaBase
import CercaCommands
import CercaGeo
import CercaText

/// What `analyze` says of a file.
struct TrackAnalysis: Encodable {
    private struct Entry: Encodable {
        let start: Instant
        let end: Instant
        let seconds: Int
        let metres: Double
        let points: Int
    }

    private let format: TrackFile.Format
    /// With those that have no time, which no trip can use.
    private let points: Int
    private let pointsWithoutTime: Int
    private let noFix: Int
    private let damaged: Int
    /// Unfiltered, inside segments.
    private let metres: Double
    private let flagged: [String: Int]
    private let trips: [Entry]

    init(_ file: TrackFile) {
        func rounded(_ metres: Double) -> Double { (metres * 1000).rounded() / 1000 }
        let journey = Journey(file.points, now: nil)
        format = file.format
        (points, pointsWithoutTime) = (file.points.count + file.untimed, file.untimed)
        (noFix, damaged, metres) = (file.noFix, file.damaged, rounded(file.metres))
        flagged = Dictionary(journey.flags.compactMap { $0.map { ($0.rawValue, 1) } }, uniquingKeysWith: +)
        trips = journey.trips.map {
            Entry(
                start: $0.start.time, end: $0.end.time, seconds: Int($0.duration.wholeSeconds),
                metres: rounded($0.metres), points: $0.route.count)
        }
    }

    var text: String {
        var counts = [("without time", pointsWithoutTime), ("no fix", noFix), ("damaged", damaged)]
        counts += flagged.sorted { $0.key < $1.key }.map { ("flagged \($0.key)", $0.value) }
        var lines = [
            "\(points.counting("point")), \(Phrase(metres: metres)[.english]), \(trips.count.counting("trip"))"
        ]
        lines += counts.filter { $0.1 > 0 }.map { "  \($0.0): \($0.1.grouped)" }
        let rows = trips.map { trip -> [String] in
            let (duration, distance) = (TripWords.length(seconds: trip.seconds), Phrase(metres: trip.metres)[.english])
            return [trip.start.description, trip.end.description, duration, distance]
        }
        if !rows.isEmpty {
            lines += ["", TextTable.render([["Start", "End", "Duration", "Distance"]] + rows, labelColumns: 2)]
        }
        return lines.joined(separator: "\n")
    }
}
