import CercaAccounts
import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPortal
import CercaSupport
import Testing

struct TransferTests {
    private static let uploads = "/admin/site/map/uploads"

    private func begin(as visitor: Visitor) async throws -> String {
        let reply = try await visitor.post(Self.uploads, ["part": "cases", "file": "../../casos.csv"])
        return try "\(Self.uploads)/\(#require(JSON.decode([String: String].self, from: reply.body)["id"]))"
    }

    private func send(_ text: String, to path: String, as visitor: Visitor) async throws -> HTTPStatus {
        try await visitor.send(path, headers: ["X-Form-Token": visitor.formToken() ?? ""], body: Array(text.utf8))
            .status
    }

    private func pieceCount(_ fixture: MapFixture) async throws -> Int {
        try await fixture.site.store.open("portal").read { try $0.value("SELECT COUNT(*) FROM map_pieces") }
    }

    @Test(arguments: Engine.allCases)
    func `pieces may come twice and out of order, but none may be missing`(engine: Engine) async throws {
        let fixture = try await MapFixture(engine)
        let admin = try await fixture.site.visitor(.portalAdministrator)
        let upload = try await begin(as: admin)
        for _ in 0..<2 { #expect(try await send("03-01,12\n", to: upload + "/files/0/1", as: admin) == .ok) }
        #expect(try await admin.post(upload + "/finish", ["size": "32"]).status == .badRequest)
        #expect(try await send("area,date,cases\nA,2021-", to: upload + "/files/0/0", as: admin) == .ok)
        #expect(try await send("x", to: upload + "/files/1/0", as: admin) == .notFound)
        #expect(try await admin.post(upload + "/finish", ["size": "32"]).status == .ok)
        #expect(try await send("x", to: upload + "/files/0/2", as: admin) == .notFound)
        try await fixture.site.runJobs()
        #expect(try await fixture.map.transfers.recent().map(\.report?.confirmed) == [12])
        #expect(try await fixture.map.store.entries().map(\.source) == ["_.._casos.csv"])
        #expect(try await pieceCount(fixture) == 0)
    }

    @Test(arguments: Engine.allCases)
    func `an abandoned upload is gone in a day`(engine: Engine) async throws {
        let fixture = try await MapFixture(engine)
        let admin = try await fixture.site.visitor(.portalAdministrator)
        _ = try await send("a person's row", to: begin(as: admin) + "/files/0/0", as: admin)
        try await fixture.site.runJobs()
        #expect(try await pieceCount(fixture) == 1)
        fixture.site.clock.advance(by: .days(1))
        try await fixture.site.runJobs()
        #expect(try await pieceCount(fixture) == 0)
    }

    @Test func `a browser without scripts can upload, and is told why a file failed`() async throws {
        let fixture = try await MapFixture()
        let admin = try await fixture.site.visitor(.portalAdministrator)
        for text in [MapFixture.mexico, MapFixture.squares(#""code": 1"#, west: 2_500_000, south: 800_000)] {
            let reply = try await admin.post("/admin/site/map", ["part": "areas"], files: ["file": Array(text.utf8)])
            #expect(reply.status == .seeOther)
        }
        try await fixture.site.runJobs()
        #expect(try await fixture.layer().places.count == 3)
        let page = try await admin.get("/admin/site/map").text
        #expect(page.contains(">file, line 1: the position") && page.contains("projected coordinate system"))
        #expect(try await admin.get("/admin/site/audit").text.contains("Uploaded map data"))
    }

    /// Serves `files` by name, behind a redirect and with ETags, and counts the bodies that it sends.
    private func publisher(of files: Locked<[String: String]>, sent: Locked<Int>) throws -> HTTPServer {
        var routes = Routes()
        routes.get("latest/:name", as: .anyone) {
            Response(.seeOther, headers: ["Location": "/files/\($0.parameter("name"))"])
        }
        routes.get("files/:name", as: .anyone) { request in
            guard let text = files.current[request.parameter("name")] else { return .text("", status: .notFound) }
            let response = Response.text(text).with("ETag", "\"\(text.hashValue)\"").unlessUnchanged(since: request)
            if response.status == .ok { sent.withLock { $0 += 1 } }
            return response
        }
        return try HTTPServer(routes, on: .loopback())
    }

    @Test(arguments: Engine.allCases)
    func `a scheduled download takes each release once, and survives a bad one`(engine: Engine) async throws {
        let table = "cve_ent,30-04-2020\n02004,"
        let (files, sent) = (Locked(["Confirmados.csv": table + "5", "Defunciones.csv": table + "1"]), Locked(0))
        let server = try publisher(of: files, sent: sent)
        let urls = ["Confirmados", "Defunciones"].map { "\(server.url)/latest/\($0).csv?token=secret" }
        let fixture = try await MapFixture(engine, flags: ["--map-cases-url", urls.joined(separator: " ")])
        try await fixture.add(.areas, MapFixture.mexico)
        func look(after wait: Duration) async throws -> [Int?] {
            fixture.site.clock.advance(by: wait)
            try await fixture.site.runJobs()
            return try await [fixture.totals()["02004"], fixture.totals(.deaths)["02004"]]
        }
        #expect(try await look(after: .zero) == [5, 1])
        #expect(try await look(after: .hours(6)) == [5, 1] && sent.current == 2)
        files.withLock { $0["Confirmados.csv"] = table + "6" }
        #expect(try await look(after: .hours(5)) == [5, 1])
        #expect(try await look(after: .hours(1)) == [6, 1])

        files.withLock { $0 = ["Confirmados.csv": table + "9", "Defunciones.csv": "<html>Maintenance</html>"] }
        await #expect(throws: Failure.self) { try await look(after: .hours(6)) }
        #expect(try await fixture.totals()["02004"] == 6)
        #expect(
            try await fixture.site.service(PortalService.self).examine().contains { $0.detail.contains("no header") })
        files.withLock { $0["Defunciones.csv"] = table + "2" }
        #expect(try await look(after: .minutes(15)) == [9, 2])
        let rows = try await fixture.site.store.open("portal").dump()["map_transfers"]
        #expect(rows?.count == 3 && !"\(rows ?? [])".contains("secret"))
        await server.stop()
    }

    @Test func `a dated release is looked for on earlier days`() async throws {
        let names = [2, 3].map { "casos-\(ExposureFixture.start.day.advanced(by: -$0)).csv" }
        let files = Locked([names[0]: "area,date,cases\nA,2021-03-01,2", names[1]: "area,date,cases\nA,2021-03-01,3"])
        let server = try publisher(of: files, sent: Locked(0))
        let fixture = try await MapFixture(flags: ["--map-cases-url", server.url + "/files/casos-{yyyy-mm-dd}.csv"])
        try await fixture.site.runJobs()
        #expect(try await fixture.map.store.entries().map(\.source) == [names[0]])

        files.withLock { $0 = [names[1]: "area,date,cases\nA,2021-02-28,3"] }
        fixture.site.clock.advance(by: .hours(7))
        await #expect(throws: Failure.self) { try await fixture.site.runJobs() }
        #expect(try await fixture.map.store.entries().map(\.source) == [names[0]], "the map never goes back")
        await server.stop()
    }
}
