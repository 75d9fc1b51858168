import CercaBase
import CercaGeo
import CercaSupport
import Testing

struct GeoJSONTests {
    private static let ring = "[[0,0],[1e0,0,55],[1,1.0],[0,0]]"

    /// Three bytes at a time, so that every token is cut somewhere.
    private func read(_ text: String) throws -> [Feature] {
        var rest = Array(text.utf8)[...]
        return try GeoJSONReader.features(named: "areas") { () throws(Failure) in
            defer { rest = rest.dropFirst(3) }
            return rest.isEmpty ? nil : Array(rest.prefix(3))
        }
    }

    @Test(arguments: [
        (#"{"coordinates": [\#(ring)], "type": "Polygon"}"#, 1),
        (
            #"{"type": "MultiPolygon", "coordinates": [[\#(ring), \#(ring)], [[[2,2],[3,2],[3,3]]], [[[4,4],[4,4]]]]}"#,
            3
        ),
        (#"{"type": "GeometryCollection", "geometries": [{"type": "Polygon", "coordinates": [\#(ring)]}]}"#, 1),
        (#"{"type": "MultiLineString", "coordinates": [\#(ring)]}"#, 0), ("null", 0),
    ])
    func `only polygons give rings, closed or not`(geometry: String, rings: Int) throws {
        #expect(try read(#"{"features": [{"geometry": \#(geometry)}]}"#).map(\.outline.rings.count) == [rings])
    }

    @Test func `properties are texts and numbers, as written`() throws {
        let feature = #"{"id": 7, "properties": {"a": "\u00f1\ud83d\ude00\"", "b": 1.50, "c": {"d": [1]}, "e": NaN,}}"#
        for text in ["[\(feature), \(feature)]", "\(feature)\n\(feature)\n"] {
            #expect(try read(text).map(\.properties) == Array(repeating: ["a": "ñ😀\"", "b": "1.50"], count: 2))
        }
        #expect(try read(feature).map(\.id) == ["7"])
    }

    @Test(arguments: [
        (
            "{\n\"coordinates\": [[[2500000, 800000]]]}",
            "areas, line 2: the position [2500000.0, 800000.0] is not in degrees"
        ),
        (#"{"coordinates": [[[19.4, -99.1]]]}"#, "latitude first"), (#"{"coordinates": [[[1, null]]]}"#, "two numbers"),
        (#"{"type": "Topology", "arcs": []}"#, "TopoJSON"), ("<kml/>", "not GeoJSON"),
        (#"{"features": [{"id": 1"#, "ends in the middle"), (#"{"a": 1 "b": 2}"#, "a comma"),
        (#"{"a": "# + String(repeating: "[", count: 100_000), "nests deeper"),
    ])
    func `a refusal names its cause`(text: String, cause: String) {
        #expect(failureMessage { try read(text) }.contains(cause))
    }
}
