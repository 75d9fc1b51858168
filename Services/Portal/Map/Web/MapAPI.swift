import CercaAccounts
import CercaAssets
import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages

/// The map's JSON and CSV, which anyone may read.
struct MapAPI: Sendable {
    private typealias Maker = @Sendable (Visit, Atlas) throws -> [UInt8]

    private let atlases: AtlasCache
    private let risk: RiskScale
    private let documents = ContentCache()

    init(_ atlases: AtlasCache, risk: RiskScale) {
        self.atlases = atlases
        self.risk = risk
    }

    static var description: Routes {
        let content = Content(Assets.map["openapi.json"] ?? [], type: "application/json")
        var routes = Routes()
        routes.get("map/openapi.json", as: .anyone) { content.response(to: $0) }
        return routes
    }

    func add(to routes: inout SiteRoutes) {
        json("summary", to: &routes) { _, atlas in try JSON.encode(MapDocuments.Summary(atlas, risk: risk)) }
        json(":level/outlines", to: &routes) { visit, atlas in
            try JSON.encode(MapDocuments.Outlines(Self.query(of: visit, in: atlas).layer, in: atlas))
        }
        json(":level/figures", to: &routes) { visit, atlas in
            try JSON.encode(MapDocuments.Figures(Self.query(of: visit, in: atlas), in: atlas, risk: risk))
        }
        json(":level/details", to: &routes) { visit, atlas in
            let query = try Self.query(of: visit, in: atlas)
            return try JSON.encode(MapDocuments.Details(Self.place(of: visit, in: query.layer), query, risk: risk))
        }
        csv("areas.csv", to: &routes) { visit, atlas in
            try MapDownloads.areas(Self.query(of: visit, in: atlas), in: atlas, risk: risk)
        }
        csv("days.csv", to: &routes) { visit, atlas in
            let layer = try Self.query(of: visit, in: atlas).layer
            return try MapDownloads.days(of: Self.place(of: visit, in: layer), in: layer)
        }
    }

    private func json(_ path: String, to routes: inout SiteRoutes, make: @escaping Maker) {
        routes.get("map/api/" + path, as: .anyone) { try await respond(to: $0, type: "application/json", make: make) }
    }

    private func csv(_ name: String, to routes: inout SiteRoutes, make: @escaping Maker) {
        routes.get("map/api/:level/" + name, as: .anyone) { visit in
            try await respond(to: visit, type: "text/csv; charset=utf-8", make: make)
                .with("Content-Disposition", "attachment; filename=\"cases-by-\(name)\"")
        }
    }

    private func respond(to visit: Visit, type: String, make: @escaping Maker) async throws -> Response {
        let atlas = try await atlases.current()
        // Only what can change the answer is in the key, so that made-up parameters cannot force the work again.
        let names = visit.request.path.hasSuffix("outlines") ? [] : ["level", "kind", "period", "day", "area"]
        let key = [atlas.version, visit.request.path] + names.map { visit.query[$0] ?? "" }
        return try await documents.content(for: key, type: type) { try make(visit, atlas) }.response(to: visit.request)
    }

    private static func query(of visit: Visit, in atlas: Atlas) throws(Mistake) -> MapQuery {
        try MapQuery(
            visit.request.path.hasSuffix("outlines") ? Form() : visit.query, level: visit.parameter("level"), in: atlas)
    }

    private static func place(of visit: Visit, in layer: Atlas.Layer) throws(Mistake) -> Atlas.Place {
        guard let id = visit.query["area"], !id.isEmpty else { return layer.whole }
        guard let place = layer.place(id: id) else { throw .notFound }
        return place
    }
}
