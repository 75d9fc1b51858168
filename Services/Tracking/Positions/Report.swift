import CercaBase
import CercaTrackingAPI

/// One thing that a sender said: a fix, a signal, or both.
package struct Report: Sendable {
    package var fix: Fix?
    package var signal: Signal.Kind?
    package var note: String?
    /// When a signal with no fix happened, if the sender says.
    package var time: Instant?
    package var origin: Point.Origin

    package init(
        _ fix: Fix?, signal: Signal.Kind? = nil, note: String? = nil, time: Instant? = nil,
        origin: Point.Origin = Point.Origin()
    ) {
        self.origin = origin
        self.fix = fix
        self.signal = signal
        self.note = note
        self.time = fix?.time ?? time
    }
}

/// What became of some reports.
package struct Tally: Sendable {
    package internal(set) var stored = 0
    /// Those under `doubtfulTime` were stored all the same.
    package internal(set) var troubles: [Trouble: Int] = [:]

    package var setAside: Int { troubles.filter { $0.key != .doubtfulTime }.values.reduce(0, +) }
}

extension Fix {
    /// Without the measures that no receiver can mean. Apps write -1 for one that they do not know.
    var plausible: Fix {
        func keep(_ value: Double?, in range: ClosedRange<Double>) -> Double? {
            value.flatMap { range.contains($0) ? $0 : nil }
        }
        return Fix(
            time: time, latitude: latitude, longitude: longitude, accuracy: keep(accuracy, in: 0...20_000_000),
            altitude: keep(altitude, in: -1000...100_000), speed: keep(speed, in: 0...1000),
            bearing: keep(bearing, in: 0...360), battery: keep(battery, in: 0...100))
    }
}
