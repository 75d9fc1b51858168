import CercaAccounts
import CercaPortal
import CercaSupport
import Testing

struct SiteTextTests {
    @Test(arguments: Engine.allCases)
    func `a text is replaced in one language, guarded against stale saves, and restored`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        let path = "/admin/site/texts/isolation/en"
        try await portal.staff.post(path, ["text": "# Seven days", "version": "0"])
        #expect(try await portal.staff.post(path, ["text": "Stale", "version": "0"]).status == .conflict)
        #expect(try await portal.staff.post(path + "/restore", ["version": "0"]).status == .conflict)
        #expect(try await portal.reader.get("/advice/isolation").text.contains("<h2>Seven days</h2>"))
        let spanish = try await portal.reader.get("/advice/isolation", headers: ["Accept-Language": "es"])
        #expect(spanish.text.contains("<h2>En casa</h2>"))
        try await portal.staff.post(path + "/restore", ["version": "1"])
        #expect(try await portal.reader.get("/advice/isolation").text.contains("<h2>At home</h2>"))
    }

    @Test func `an editor cannot reach what is for administrators`() async throws {
        let portal = try await PortalSite()
        let visitor = try await portal.site.visitor(.portalEditor)
        for place in ["texts", "downloads", "registrations", "mail", "audit"] {
            #expect(try await visitor.get("/admin/site/\(place)").status == .forbidden)
        }
        #expect(try await visitor.post("/admin/site/registrations/export").status == .forbidden)
    }

    @Test func `every public page describes itself, and those that invite people say what tracing needs`() async throws
    {
        let portal = try await PortalSite()
        let inviting = ["/", "/how-it-works", "/downloads"]
        for path in inviting + ["/advice", "/privacy", "/news", "/questions"] {
            let page = try await portal.reader.get(path).text
            #expect(page.contains(#"<meta name="description""#), "\(path)")
            #expect(page.contains("Bluetooth tracing needs Linux") == inviting.contains(path), "\(path)")
        }
        #expect(try await portal.reader.get("/robots.txt").text.contains("Disallow: /admin/"))
    }
}
