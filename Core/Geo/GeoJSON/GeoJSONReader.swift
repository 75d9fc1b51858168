import CercaBase

/// Reads the areas of a GeoJSON file: a collection, one feature, or features in a list or on a line each.
package struct GeoJSONReader {
    package static let featureLimit = 50_000
    package static let pointLimit = 20_000_000
    /// The names and values of all features' properties together.
    package static let propertyBytesLimit = 64 << 20

    private var json: JSONScanner
    private var features: [Feature] = []
    private var pointCount = 0
    private var propertyBytes = 0

    /// `source` gives the next chunk of UTF-8, or nil at the end. `name` is what messages call it.
    package static func features(
        named name: String, from source: @escaping () throws(Failure) -> [UInt8]?
    ) throws(Failure) -> [Feature] {
        var reader = GeoJSONReader(json: JSONScanner(source))
        do {
            try reader.readAll()
        } catch {
            throw Failure("\(name), line \(reader.json.line): \(error)")
        }
        return reader.features
    }

    private mutating func readAll() throws(Failure) {
        guard let first = try json.peek(), first == "{" || first == "[" else {
            throw Failure("it is not GeoJSON; convert it with: \(Self.conversion)")
        }
        while let next = try json.peek() {
            if next == "[" { try readFeatures() } else { try readFeature() }
        }
    }

    private mutating func readFeatures() throws(Failure) {
        var isFirst = true
        try json.open("[")
        while try json.hasElement(isFirst: &isFirst) { try readFeature() }
    }

    private mutating func readFeature() throws(Failure) {
        guard try json.peek() == "{" else { throw Failure("a feature is not a JSON object; export the file again") }
        let (feature, isCollection) = try readObject()
        guard !isCollection else { return }
        features.append(feature)
        guard features.count <= Self.featureLimit else {
            throw Failure("it has more than the limit of \(Self.featureLimit.grouped) features; use larger areas")
        }
    }

    /// Collections, features and geometries are read alike, since `type` may come after the members it explains.
    private mutating func readObject() throws(Failure) -> (feature: Feature, isCollection: Bool) {
        var feature = Feature()
        var (type, rings, isCollection, isFirst) = ("", [Outline.Ring](), false, true)
        try json.open("{")
        while let key = try json.nextKey(isFirst: &isFirst) {
            switch (key, try json.peek()) {
            case ("type", _): type = try json.text()?.lowercased() ?? ""
            case ("id", _): feature.id = try json.text()
            case ("properties", "{"): feature.properties = try readProperties()
            case ("geometry", "{"): feature.outline.rings += try readObject().feature.outline.rings
            case ("geometries", "["): feature.outline.rings += try readGeometries()
            case ("coordinates", "["): _ = try readCoordinates(into: &rings)
            case ("arcs", _): throw Failure("it is TopoJSON; convert it with: \(Self.conversion)")
            case ("features", "["):
                isCollection = true
                try readFeatures()
            default: _ = try json.text()
            }
        }
        if type.hasSuffix("polygon") { feature.outline.rings += rings }
        return (feature, isCollection)
    }

    private mutating func readGeometries() throws(Failure) -> [Outline.Ring] {
        var (rings, isFirst) = ([Outline.Ring](), true)
        try json.open("[")
        while try json.hasElement(isFirst: &isFirst) { rings += try readObject().feature.outline.rings }
        return rings
    }

    private mutating func readProperties() throws(Failure) -> [String: String] {
        var (properties, isFirst) = ([String: String](), true)
        try json.open("{")
        while let key = try json.nextKey(isFirst: &isFirst) {
            guard let value = try json.text()?.trimmed, !value.isEmpty else { continue }
            properties[key] = value
            // Even the shortest takes room.
            propertyBytes += max(key.utf8.count + value.utf8.count, 32)
            guard propertyBytes <= Self.propertyBytesLimit else {
                let limit = Self.propertyBytesLimit.grouped
                throw Failure("its properties pass the limit of \(limit) bytes; keep only codes and names")
            }
        }
        return properties
    }

    /// Gives the point if the list is a position. A list of positions is added to `rings`.
    private mutating func readCoordinates(into rings: inout [Outline.Ring]) throws(Failure) -> Outline.Point? {
        var (points, isFirst) = ([Outline.Point](), true)
        var (x, y, numbers) = (0.0, 0.0, 0)
        try json.open("[")
        while try json.hasElement(isFirst: &isFirst) {
            if try json.peek() == "[" {
                if let point = try readCoordinates(into: &rings) { points.append(point) }
                continue
            }
            let number = try json.number() ?? .nan
            if numbers == 0 { x = number } else if numbers == 1 { y = number }
            numbers += 1
        }
        if let ring = Outline.Ring(points) { rings.append(ring) }
        return numbers == 0 ? nil : try point(x: x, y: numbers == 1 ? .nan : y)
    }

    private mutating func point(x: Double, y: Double) throws(Failure) -> Outline.Point {
        pointCount += 1
        guard pointCount <= Self.pointLimit else {
            throw Failure("it has more than the limit of \(Self.pointLimit.grouped) points; simplify it first")
        }
        guard x.isFinite, y.isFinite else { throw Failure("a position is not two numbers; export the file again") }
        // Rounding leaves the edges of world maps a hair beyond the poles and the date line.
        let (longitude, latitude) = (x.clamped(to: -180...180), y.clamped(to: -90...90))
        if abs(x - longitude) < 0.01, abs(y - latitude) < 0.01,
            let place = Coordinate(latitude: latitude, longitude: longitude)
        {
            return Outline.Point(place)
        }
        guard Coordinate(latitude: x, longitude: y) == nil else {
            throw Failure("the position [\(x), \(y)] has its latitude first; GeoJSON puts the longitude first")
        }
        throw Failure(
            "the position [\(x), \(y)] is not in degrees, so the file has a projected coordinate system; "
                + "convert it with: \(Self.conversion)")
    }

    private static let conversion = "ogr2ogr -f GeoJSON -t_srs EPSG:4326 areas.geojson FILE"
}
