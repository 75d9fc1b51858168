import CercaBase
import CercaPortal
import CercaSupport
import Foundation

/// The portal on an empty store, with a folder for the files that a test imports.
struct MapFixture {
    static let records = "ID_REGISTRO,ENTIDAD_RES,MUNICIPIO_RES,FECHA_INGRESO,FECHA_DEF,CLASIFICACION_FINAL\n"

    let site: SiteFixture
    let map: CaseMap

    init(_ engine: Engine = .sqlite, flags: [String] = []) async throws {
        site = try await SiteFixture([PortalService.self], on: engine, flags: flags)
        map = try site.service(PortalService.self).caseMap
    }

    /// A row of squares that share their sides. Each text is the inside of a feature's properties.
    static func squares(_ properties: String..., west: Int = 1, south: Int = 40) -> String {
        let features = properties.enumerated().map { index, properties in
            let (x, y) = (west + index, south)
            let ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
            return #"{"properties": {\#(properties)}, "geometry": {"type": "Polygon", "coordinates": [\#(ring)]}}"#
        }
        return #"{"type": "FeatureCollection", "features": [\#(features.joined(separator: ",\n"))]}"#
    }

    /// Two municipalities of Baja California and one of Yucatán.
    static let mexico = squares(
        #""cvegeo": "02001", "name": "Ensenada""#, #""cvegeo": "02004", "name": "Tijuana""#,
        #""cvegeo": "31050", "name": "Mérida""#, west: -100, south: 20)

    func save(_ bytes: some Collection<UInt8>, as name: String) throws -> String {
        try File.write(Array(bytes), to: site.store.folder.path(name))
        return site.store.folder.path(name)
    }

    @discardableResult
    func add(
        _ part: MapStore.Part, _ text: String, named name: String = "file",
        configure: (inout ImportRequest) -> Void = { _ in }
    ) async throws -> ImportReport {
        var request = ImportRequest(part, paths: [try save(text.utf8, as: name)])
        configure(&request)
        return try await map.importer.run(request)
    }

    @discardableResult
    func add(_ part: MapStore.Part, paths: String...) async throws -> ImportReport {
        try await map.importer.run(ImportRequest(part, paths: paths))
    }

    /// Why the import fails, or nothing.
    func refusal(of part: MapStore.Part, _ text: String) async -> String {
        do {
            try await add(part, text)
            return ""
        } catch {
            return "\(error)"
        }
    }

    func layer(_ level: AreaLevel = .municipality) async throws -> Atlas.Layer {
        guard let layer = try await map.atlas()[level] else { throw Failure("the map has no such level") }
        return layer
    }

    /// The totals of the areas that have data, by their ids.
    func totals(_ kind: CaseKind = .confirmed, of level: AreaLevel = .municipality) async throws -> [String: Int] {
        let layer = try await layer(level)
        let pairs = layer.places.compactMap { place in layer.series(of: place, kind).map { (place.id, $0.reduce(0, +)) }
        }
        return Dictionary(uniqueKeysWithValues: pairs)
    }

    func json(_ path: String) async throws -> [String: Any] {
        let reply = try await site.stranger().get(path, headers: ["Accept": "application/json"])
        return try JSONSerialization.jsonObject(with: Data(reply.body)) as? [String: Any] ?? [:]
    }
}

extension ImportReport {
    var outcomes: [Int] { [read, accepted, duplicate, rejected] }
}
