import CercaBase
import CercaFuzzKit
import CercaGzip
import CercaZip

@testable import CercaGeo

private func sources(_ names: String...) -> [String] { names.map { "Core/Geo/\($0).swift" } }

private let gpx = """
    <?xml version="1.0"?><gpx><trk><trkseg><trkpt lat="19.4" lon="-99.1"><ele>2240</ele><hdop>1</hdop>\
    <time>2026-03-01T09:30:00Z</time></trkpt><trkpt lat="19,41" lon="-99.1"><time>2026-03-01 09:35:00+0000</time>\
    <extensions><speed>3</speed></extensions></trkpt></trkseg></trk></gpx>
    """

private let nmea = """
    $GPGGA,093000,1924.0,N,09906.0,W,1,08,0.9,2240,M,,M\r
    $GPRMC,093000,A,1924.0,N,09906.0,W,2.5,84.4,010326,,\r
    $GNRMC,093500.5,A,1925.0,N,09906.0,W,,,010326,,*00\r\n
    """

private let geoJSON = """
    {"type":"FeatureCollection","features":[{"id":1,"properties":{"name":"A\\u00f1\\n","n":[true,{}]},"geometry":
    {"type":"MultiPolygon","coordinates":[[[[0,0],[1,0.5],[1,"1"],[0,1e0],[0,0]]]]}},
    {"geometry":{"geometries":[{"type":"Polygon","coordinates":[[[0,0],[1,0.5],[1,-1]]]}]}}]}
    """

private func readTrack(_ input: [UInt8]) throws {
    let points = try agreeing("pieces read as the whole does") {
        try TrackFile(name: "input", bytes: input).points
    } and: {
        try TrackFile(name: "input", source: source(of: input.pieces)).points
    }
    let journey = Journey(points, now: nil)
    require(journey.trips.allSatisfy { $0.metres.isFinite }, "a trip's length is finite")
    var writer = GPXWriter()
    let written = writer.opening + points.map { writer.text(for: $0, flag: nil) }.joined() + writer.closing
    let echo = try? TrackFile(name: "output", bytes: written.bytes)
    require(echo?.recordCount == points.count && echo?.damaged == 0, "what is written reads back")
}

private func features(in chunks: [[UInt8]]) throws -> [Feature] {
    try GeoJSONReader.features(named: "input", from: source(of: chunks))
}

let geoTargets: [FuzzTarget] = [
    FuzzTarget(
        "gpx", sources: sources("Tracks/GPXReader", "Tracks/TrackText", "Tracks/TrackFile"),
        seeds: try [gpx.bytes, accepted(Gzip.compress(gpx.bytes)), ZipArchive.write([("a.gpx", gpx.bytes)])],
        body: readTrack),
    FuzzTarget("nmea", sources: sources("Tracks/NMEAReader", "Tracks/NMEASentence"), texts: [nmea], body: readTrack),
    FuzzTarget(
        "geojson", sources: sources("GeoJSON/GeoJSONReader", "GeoJSON/JSONScanner"), texts: [geoJSON]
    ) { input in
        let outlines = try agreeing("pieces read as the whole does") {
            try features(in: [input]).map(\.outline)
        } and: {
            try features(in: input.pieces).map(\.outline)
        }
        let sketch = Sketch(outlines, pointBudget: 6)
        _ = sketch.polylines(of: Outline(joining: sketch.outlines))
    },
    FuzzTarget(
        "json-scanner", sources: sources("GeoJSON/JSONScanner"), texts: [#""a\u00f1\ud83d\ude37\"\\\/\b\f\n\r\t""#]
    ) { input in
        var scanner = JSONScanner(source(of: input.pieces))
        let text = try? scanner.text()
        // Foundation also reads UTF-16 and UTF-32, which the product has decoded by this point.
        if input.first == UInt8(ascii: "\""), !input.contains(0), let known = try? JSON.decode(String.self, from: input)
        {
            require(text?.bytes == known.bytes, "a string reads as Foundation reads it")
        }
        try accepted(text)
    },
    FuzzTarget(
        "geonames", sources: sources("Towns/Gazetteer", "Tracks/FileChunks"),
        texts: ["1\tVilla\t\t\t19.4\t-99.1\tP\tPPL\tMX\t\t09\t\n\0MX.09\tEstado\n\0MX\t\t\t\tMéxico\n"]
    ) { input in
        for (part, name) in zip(input.parts(3), ["cities500.txt", "admin1Codes.txt", "countryInfo.txt"]) {
            _ = try part.saved(as: name)
        }
        let place = try accepted(Coordinate(latitude: 19, longitude: -99))
        let town = try Gazetteer(folder: scratchFolder.get().path).town(nearest: place, within: 1e8)
        require(town != nil, "some town is nearest")
    },
]
