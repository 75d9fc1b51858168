import CercaBase
import CercaGeo
import CercaTables
import CercaText

/// The formats that points are exported in. Each name is also the file's extension.
enum TrackFormat: String, CaseIterable, Sendable {
    case gpx, geojson, csv

    var title: Phrase { Phrase(verbatim: self == .geojson ? "GeoJSON" : rawValue.uppercased()) }

    var mediaType: String {
        switch self {
        case .gpx: "application/gpx+xml"
        case .geojson: "application/geo+json"
        case .csv: "text/csv; charset=utf-8"
        }
    }

    var writer: any TrackWriter {
        switch self {
        case .gpx: GPXWriter()
        case .geojson: GeoJSONWriter()
        case .csv: TrackTable()
        }
    }
}

/// Every cell is a time, a number or a flag's name, so none needs quotes, and none can be taken for a formula.
private struct TrackTable: TrackWriter {
    let opening = CSVWriter(header: [
        "time", "latitude", "longitude", "accuracy", "altitude", "speed", "bearing", "battery", "flag",
    ]).bytes.text
    let closing = ""

    func text(for point: TrackPoint, flag: PointFlag?) -> String {
        let place = [point.coordinate.latitude, point.coordinate.longitude].map { $0.spelled(decimals: 9) }
        let measurements = [point.accuracy, point.altitude, point.speed, point.bearing, point.battery]
        var cells = [point.time.description] + place
        cells += measurements.map { $0?.spelled(decimals: 2) ?? "" }
        cells.append(flag?.rawValue ?? "")
        return cells.joined(separator: ",") + "\r\n"
    }
}
