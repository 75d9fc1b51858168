import CercaBase
import CercaGeo

/// An invented journey from Quito, recorded step by step.
struct Drive {
    static let start = Instant(seconds: 1_767_268_800)

    private(set) var points: [TrackPoint] = []
    private(set) var now = start
    private var (north, east) = (0.0, 0.0)
    private let random = RandomSource(seed: 7)

    static func place(north: Double, east: Double = 0) -> Coordinate {
        guard let place = Coordinate(latitude: -0.23 + north / 111_195, longitude: -78.52 + east / 111_195) else {
            preconditionFailure("the journey left the Earth")
        }
        return place
    }

    init() {
        record()
    }

    /// Negative metres go south.
    mutating func go(_ metres: Double, in seconds: Int, every interval: Int = 5) {
        for _ in 0..<seconds / interval {
            skip(metres / Double(seconds / interval), in: interval)
            record()
        }
    }

    mutating func stay(minutes: Int, drifting metres: Double = 0, every interval: Int = 5) {
        for _ in 0..<minutes * 60 / interval {
            skip(0, in: interval)
            record(north: (random.fraction() * 2 - 1) * metres, east: (random.fraction() * 2 - 1) * metres)
        }
    }

    /// Moves on without a report.
    mutating func skip(_ metres: Double, in seconds: Int) {
        north += metres
        now = now + .seconds(seconds)
    }

    /// Reports a point that far from the truth.
    mutating func record(north error: Double = 0, east sideways: Double = 0, accuracy: Double? = nil) {
        let place = Self.place(north: north + error, east: east + sideways)
        points.append(TrackPoint(time: now, coordinate: place, accuracy: accuracy))
    }

    mutating func stray(_ metres: Double, count: Int = 1, accuracy: Double? = nil) {
        for _ in 0..<count {
            skip(0, in: 5)
            record(east: metres, accuracy: accuracy)
        }
    }

    var journey: Journey { Journey(points, now: nil) }

    /// Each trip's length, to the nearest 100 m.
    var lengths: [Int] { journey.trips.map { Int(($0.metres / 100).rounded()) * 100 } }
}
