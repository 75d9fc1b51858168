import CercaBase
import CercaXML

/// Reads the track points of GPX 1.0 or 1.1. Waypoints and routes are plans, not a record, and are passed over.
final class GPXReader {
    private static let measurements: Set = ["speed", "course", "bearing", "accuracy"]

    private let name: String
    private let xml: XMLReader
    private var hasRoot = false

    init(name: String, source: @escaping TrackText.Source) throws(Failure) {
        self.name = name
        xml = try XMLReader(name: name, source: source)
    }

    /// Nil at the end.
    func next() throws(Failure) -> TrackRecord? {
        while let event = try xml.next() {
            switch event {
            case .start(let element, _) where !hasRoot:
                guard element == "gpx" else {
                    throw Failure("\(name) is XML but not GPX: it begins with \(element.quoted); export it as GPX")
                }
                hasRoot = true
            case .start("trkpt", let attributes): return record(attributes, try readFields())
            case .end("trkseg"), .end("trk"): return .endOfSegment
            default: break
            }
        }
        return nil
    }

    /// The texts inside the point that was just opened: its own, and the measurements that apps put in extensions.
    private func readFields() throws(Failure) -> [String: String] {
        var fields: [String: String] = [:]
        var (depth, text) = (0, "")
        while depth >= 0, let event = try xml.next() {
            switch event {
            case .start: (depth, text) = (depth + 1, "")
            case .text(let found): text = found
            case .end(let element):
                let isOwn = depth == 1 && ["time", "ele", "hdop"].contains(element)
                if isOwn || Self.measurements.contains(element) { fields[element] = text.trimmed }
                (depth, text) = (depth - 1, "")
            }
        }
        return fields
    }

    private func record(_ attributes: [String: String], _ fields: [String: String]) -> TrackRecord {
        guard let latitude = number(attributes["lat"]), let longitude = number(attributes["lon"]),
            let coordinate = Coordinate(latitude: latitude, longitude: longitude)
        else { return .damaged }
        guard latitude != 0 || longitude != 0 else { return .noFix }
        guard let time = fields["time"].flatMap(instant) else { return .untimed(coordinate) }
        let accuracy = number(fields["accuracy"]) ?? TrackPoint.accuracy(ofDilution: number(fields["hdop"]))
        return .point(
            TrackPoint(
                time: time, coordinate: coordinate, accuracy: accuracy, altitude: number(fields["ele"]),
                speed: number(fields["speed"]), bearing: number(fields["course"] ?? fields["bearing"])))
    }

    /// Some apps write the decimal comma of the phone's language.
    private func number(_ text: String?) -> Double? {
        text.flatMap { Double($0) ?? Double($0.trimmed.replacing(",", with: ".")) }
    }

    /// A time with no zone is in UTC, as the format says.
    private func instant(_ written: String) -> Instant? {
        if let exact = Instant(iso8601: written) { return exact }
        let text = written.uppercased().replacing(" ", with: "T", maxReplacements: 1).replacing(",", with: ".")
        let spellings = [text, text + "Z", text + ":00", "\(text.dropLast(2)):\(text.suffix(2))"]
        return spellings.lazy.compactMap { Instant(iso8601: $0) }.first
    }
}
