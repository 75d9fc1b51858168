import CercaBase
import CercaHTTPTypes
import CercaPortal
import CercaSupport
import Foundation
import Testing

struct MapPageTests {
    /// Tijuana has a case a day for 20 days, Ensenada none, and Mérida no data. Seven have no municipality.
    private func filled(flags: [String] = []) async throws -> MapFixture {
        let fixture = try await MapFixture(flags: flags)
        let days = (1...20).map { "02004,2021-03-\($0.padded(to: 2)),1\n" }.joined()
        try await fixture.add(.areas, MapFixture.mexico.replacing("Ensenada", with: "=<Ensenada>"))
        try await fixture.add(.cases, "area,date,cases\n02001,2021-03-01,0\n02999,2021-03-02,7\n" + days)
        try await fixture.add(.population, "area,population\n02001,1000\n02004,14000\n31050,1000\n") {
            $0.label = "2020 census"
        }
        return fixture
    }

    @Test(
        arguments: [
            ("", 20, 27), ("?period=7", 7, 7), ("?period=14", 14, 14), ("?day=2021-03-03", 3, 10),
            ("?period=7&day=2021-03-08", 7, 14), ("?period=7&day=2021-03-09", 7, 7), ("?day=2022-01-01", 20, 27),
            ("?period=7&day=2021-03-21", nil, nil), ("?day=2021-02-28", nil, nil), ("?kind=deaths", nil, 27),
        ] as [(String, Int?, Int?)])
    func `a period counts back from its day, and unknown days are not zero`(query: String, count: Int?, total: Int?)
        async throws
    {
        let figures = try await filled().json("/map/api/municipality/figures" + query)
        #expect((figures["counts"] as? [Any])?.map { $0 as? Int } == [count == nil ? nil : 0, count, nil])
        #expect((figures["totals"] as? [String: [String: Any]])?["confirmed"]?["count"] as? Int == total)
    }

    @Test(arguments: [
        ([], "high"), (["--map-risk-thresholds", "10,50.5,100"], "moderate"), (["--map-risk-days", "14"], "veryHigh"),
    ])
    func `the light turns at its thresholds`(flags: [String], risk: String) async throws {
        let figures = try await filled(flags: flags).json("/map/api/municipality/figures")
        #expect((figures["risks"] as? [Any])?.map { $0 as? String } == ["low", risk, nil])
    }

    @Test func `the download adds up, and leaves no data empty`() async throws {
        let reply = try await filled().site.stranger().get("/map/api/municipality/areas.csv")
        #expect(
            reply.body.dropFirst(3).text.split(separator: "\r\n").sorted() == [
                "02001,'=<Ensenada>,Baja California,2021-03-20,all,1000,0,0.0,low",
                "02004,Tijuana,Baja California,2021-03-20,all,14000,20,142.86,high",
                "31050,Mérida,Yucatán,2021-03-20,all,1000,,,",
                "area,name,state,as_of,days,population,confirmed,confirmed_per_100000,risk",
                "unassigned,,,2021-03-20,all,,7,,",
            ])
    }

    @Test func `the pages say where their figures come from, and keep names as text`() async throws {
        let visitor = try await filled().site.stranger()
        let table = try await visitor.get("/map/table").text
        for words in ["2020 census", "moderate from 10, high from 50", "Unassigned: 7", "=&lt;Ensenada&gt;"] {
            #expect(table.contains(words))
        }
        let found = try await visitor.get("/map/table?q=merida+yucatan").text
        #expect(found.contains("Mérida") && !found.contains("Tijuana"))
        #expect(try await visitor.get("/map?kind=other").status == .badRequest)
        #expect(try await visitor.get("/map/api/county/figures").status == .badRequest)
        #expect(try await visitor.get("/map/api/state/details?area=77").status == .notFound)
    }

    @Test func `only a configured tile server is allowed, and without Leaflet the table is offered`() async throws {
        let tiles = ["--map-tiles", "https://tiles.invalid/{z}/{x}/{y}.png"]
        let policy = try await filled(flags: tiles).site.stranger().get("/map").headers["Content-Security-Policy"]
        #expect(policy?.contains("blob: https://tiles.invalid;") == true)
        let bare = try await filled(flags: ["--leaflet", "/nonexistent"])
        let page = try await bare.site.stranger().get("/map")
        #expect(page.headers["Content-Security-Policy"]?.contains("https:") == false)
        #expect(page.text.contains("The table has the same figures") && !page.text.contains("leaflet.js"))
        #expect(
            try await bare.site.service(PortalService.self).examine().contains { $0.detail.contains("libjs-leaflet") })
    }

    @Test func `the OpenAPI description has exactly the routes, and their replies fit it`() async throws {
        let fixture = try await filled()
        let description = try await fixture.json("/map/openapi.json")
        let paths = try #require(description["paths"] as? [String: [String: [String: Any]]])
        let routes = fixture.site.host.routes.all.filter { route in
            ["/map/api/", "/map/openapi", "/admin/site/map/"].contains(where: route.pattern.hasPrefix)
        }
        let served = routes.map { "\($0.method.lowercased()) \($0.pattern.replacing(/:(\w+)/) { "{\($0.1)}" })" }
        #expect(Set(served) == Set(paths.flatMap { path, methods in methods.keys.map { "\($0) \(path)" } }))

        let schemas = try #require(
            (description["components"] as? [String: Any])?["schemas"] as? [String: [String: Any]])
        let replies = [
            "Summary": "summary", "Outlines": "municipality/outlines", "Figures": "state/figures",
            "Details": "state/details?area=02",
        ]
        for (schema, path) in replies {
            #expect(try await Self.misfits(fixture.json("/map/api/" + path), ["$ref": schema], schemas, at: path) == [])
        }
        let report = try await fixture.add(.cases, MapFixture.records + "a,02,004,2021-07-01,,3\n")
        let encoded = try JSONSerialization.jsonObject(with: Data(JSON.encode(report)))
        #expect(Self.misfits(encoded, ["$ref": "Report"], schemas, at: "report") == [])
    }

    /// The places where a value has a member too many or too few, or is of another type.
    private static func misfits(_ value: Any, _ schema: [String: Any], _ all: [String: [String: Any]], at place: String)
        -> [String]
    {
        if let name = (schema["$ref"] as? String)?.split(separator: "/").last {
            return all[String(name)].map { misfits(value, $0, all, at: place) } ?? [place]
        }
        switch schema["type"] as? String {
        case "object":
            guard let object = value as? [String: Any], let members = schema["properties"] as? [String: [String: Any]]
            else { return [place] }
            let missing = (schema["required"] as? [String] ?? []).filter { object[$0] == nil }
            return missing
                + object.flatMap { key, value in members[key].map { misfits(value, $0, all, at: key) } ?? [key] }
        case "array":
            return (value as? [Any])?.flatMap { misfits($0, schema["items"] as? [String: Any] ?? [:], all, at: place) }
                ?? [place]
        case "string": return value is String ? [] : [place]
        case "integer": return value is Int ? [] : [place]
        default: return []
        }
    }
}
