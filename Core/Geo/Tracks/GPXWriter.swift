import CercaBase

/// Writes GPX 1.1: one track, with a new segment after each silence or interruption.
package struct GPXWriter: TrackWriter {
    private var previous: Instant?

    package init() {}

    package let opening = """
        <?xml version="1.0" encoding="UTF-8"?>
        <gpx version="1.1" creator="Cerca" xmlns="http://www.topografix.com/GPX/1/1" xmlns:cerca="urn:cerca:gpx">
        <trk><trkseg>

        """

    package let closing = "</trkseg></trk>\n</gpx>\n"

    package mutating func text(for point: TrackPoint, flag: PointFlag?) -> String {
        defer { previous = point.time }
        let startsSegment = previous.map { point.resumes || point.time - $0 > TripRules.silence } ?? false
        let latitude = point.coordinate.latitude.spelled(decimals: 9)
        // The format's longitudes stop short of 180.
        let longitude = point.coordinate.longitude == 180 ? "-180" : point.coordinate.longitude.spelled(decimals: 9)
        let extensions = [
            element("cerca:accuracy", point.accuracy), element("cerca:speed", point.speed),
            element("cerca:course", point.bearing), flag.map { "<cerca:flag>\($0.rawValue)</cerca:flag>" } ?? "",
        ].joined()
        var text = startsSegment ? "</trkseg><trkseg>\n" : ""
        text += "<trkpt lat=\"\(latitude)\" lon=\"\(longitude)\">\(element("ele", point.altitude))"
        text += "<time>\(point.time)</time>"
        if !extensions.isEmpty { text += "<extensions>\(extensions)</extensions>" }
        return text + "</trkpt>\n"
    }

    private func element(_ name: String, _ value: Double?) -> String {
        value.map { "<\(name)>\($0.spelled(decimals: 2))</\(name)>" } ?? ""
    }
}
