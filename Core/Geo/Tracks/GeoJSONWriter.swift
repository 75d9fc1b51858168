/// Writes a GeoJSON FeatureCollection with a Point for each point, one a line.
package struct GeoJSONWriter: TrackWriter {
    private var separator = "\n"

    package init() {}

    package let opening = #"{"type":"FeatureCollection","features":["#
    package let closing = "\n]}\n"

    package mutating func text(for point: TrackPoint, flag: PointFlag?) -> String {
        defer { separator = ",\n" }
        let position = [point.coordinate.longitude, point.coordinate.latitude].map { $0.spelled(decimals: 9) }
        let geometry = #"{"type":"Point","coordinates":[\#(position.joined(separator: ","))]}"#
        var properties = #""time":"\#(point.time)""#
        let measurements = [
            ("accuracy", point.accuracy), ("altitude", point.altitude), ("speed", point.speed),
            ("bearing", point.bearing), ("battery", point.battery),
        ]
        for case (let name, let value?) in measurements { properties += #","\#(name)":\#(value.spelled(decimals: 2))"# }
        if let flag { properties += #","flag":"\#(flag.rawValue)""# }
        return separator + #"{"type":"Feature","geometry":\#(geometry),"properties":{\#(properties)}}"#
    }
}
