import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaTrackingAPI

// Traccar Client up to 7 and from 10, OsmAnd and GPSLogger send one fix as keys and values, in the query or the body.
extension Delivery {
    private static let metresPerSecondInAKnot = 1852.0 / 3600

    mutating func readFields(of request: Request, from app: App) throws {
        var fields = try request.query().fields
        if request.body.contains(where: { $0 > 32 }) {
            let body = try Form(encoded: request.body).fields
            guard body.contains(where: { ["id", "deviceid", "lat", "location"].contains($0.name) }) else {
                throw Failure("the body must be a form with lat and lon")
            }
            fields += body
        }
        func field(_ name: String) -> Reading? {
            fields.first { $0.name == name && !$0.value.isEmpty }.map { Reading($0.value) }
        }
        let pair = field("location")?.text.split(separator: ",").map { Reading($0.trimmed) }
        var (latitude, longitude) = (field("lat") ?? pair?.first, field("lon") ?? pair?.dropFirst().first)
        if latitude == nil, longitude == nil {
            try Self.requireHeartbeat(keys: fields.filter { !$0.value.isEmpty }.map(\.name))
        } else if let valid = field("valid"), ["false", "0"].contains(valid.text) {
            (latitude, longitude) = (nil, nil)
            setAside(.noFix)
        }
        let note = app == .gpslogger ? field("note").flatMap { Self.note($0.text) } : nil
        let signal: Signal.Kind? = field("alarm")?.text.lowercased() == "sos" ? .sos : note == nil ? nil : .checkIn
        add(
            latitude: latitude, longitude: longitude, time: field("timestamp") ?? field("time"), signal: signal,
            note: note
        ) {
            // OsmAnd's slot for the dilution of precision holds metres.
            $0.accuracy = (field("accuracy") ?? (app == .osmand ? field("hdop") : nil))?.number
            $0.altitude = field("altitude")?.number
            $0.speed = field("speed")?.number.map { app == .traccar ? $0 * Self.metresPerSecondInAKnot : $0 }
            $0.bearing = (field("bearing") ?? field("heading"))?.number
            $0.battery = field("batt")?.number
        }
    }

    /// A request with no position is normal. One that seems to hold it under another name is a format yet to be learned.
    static func requireHeartbeat(keys: some Sequence<String>) throws(Failure) {
        for key in keys.map({ $0.lowercased() }) {
            guard ["lat", "lon", "lng", "loc", "coord", "pos", "point"].contains(where: key.hasPrefix) else { continue }
            throw Failure("it has no position where that app puts one")
        }
    }

    /// One line of at most 200 characters, or nil for none.
    private static func note(_ text: String) -> String? {
        let scalars = text.unicodeScalars.prefix(200).map { $0.properties.generalCategory == .control ? " " : $0 }
        let line = String(String.UnicodeScalarView(scalars)).trimmed
        return line.isEmpty ? nil : line
    }
}
