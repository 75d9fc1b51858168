import CercaAccounts
import CercaAssets
import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages

/// The map's JSON and CSV, which anyone may read.
struct MapAPI: Sendable {
    private typealias Maker = @Sendable (Form, Atlas) throws -> [UInt8]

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
        let view = ["kind", "period", "day"]
        add("summary", reading: [], to: &routes) { _, atlas in try JSON.encode(MapDocuments.Summary(atlas, risk: risk))
        }
        add(":level/outlines", reading: [], to: &routes) { form, atlas in
            try JSON.encode(MapDocuments.Outlines(MapQuery(form, in: atlas).layer, in: atlas))
        }
        add(":level/figures", reading: view, to: &routes) { form, atlas in
            try JSON.encode(MapDocuments.Figures(MapQuery(form, in: atlas), in: atlas, risk: risk))
        }
        add(":level/details", reading: view + ["area"], to: &routes) { form, atlas in
            let query = try MapQuery(form, in: atlas)
            return try JSON.encode(MapDocuments.Details(query.place(form["area"]), query, risk: risk))
        }
        add(":level/areas.csv", reading: view, to: &routes) { form, atlas in
            try MapDownloads.areas(MapQuery(form, in: atlas), in: atlas, risk: risk)
        }
        add(":level/days.csv", reading: ["area"], to: &routes) { form, atlas in
            let query = try MapQuery(form, in: atlas)
            return try MapDownloads.days(of: query.place(form["area"]), in: query.layer)
        }
    }

    /// `make` sees only the parameters that are named, so that made-up ones cannot force its work to be done again.
    private func add(_ path: String, reading names: [String], to routes: inout SiteRoutes, make: @escaping Maker) {
        let isTable = path.hasSuffix(".csv")
        routes.get("map/api/" + path, as: .anyone) { visit in
            let atlas = try await atlases.current()
            var form = Form(["level": visit.parameter("level")])
            for name in names { form[name] = visit.query[name] }
            let content = try await documents.content(
                for: [atlas.version, form.url(at: path)], type: isTable ? "text/csv; charset=utf-8" : "application/json"
            ) { [form] in try make(form, atlas) }
            let response = content.response(to: visit.request)
            let file = path.replacing(":level/", with: "cases-")
            return isTable ? response.with("Content-Disposition", "attachment; filename=\"\(file)\"") : response
        }
    }
}
