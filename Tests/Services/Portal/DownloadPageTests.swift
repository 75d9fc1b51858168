import CercaPortal
import CercaSupport
import Testing

struct DownloadPageTests {
    private let sum = String(repeating: "ab", count: 32)

    @Test(arguments: Engine.allCases)
    func `a package is offered with its checksum until it is removed`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        let url = "https://example.org/cerca_1.0.deb?from=site"
        try await portal.list("linux", url, sum: String(repeating: "0", count: 64))
        try await portal.list("linux", url, sum: sum.uppercased())
        try await portal.list("android", "https://example.org/a';reboot;'.apk", sum: sum)
        let page = try await portal.reader.get("/downloads").text
        #expect(page.contains("\(sum)  cerca_1.0.deb") && page.contains("\(sum)  FILE") && !page.contains("00000000"))
        try await portal.staff.post("/admin/site/downloads/remove", ["url": url])
        #expect(try await !portal.reader.get("/downloads").text.contains("cerca_1.0.deb"))
    }

    @Test func `an unsafe address or a missing checksum is refused`() async throws {
        let portal = try await PortalSite()
        for url in ["javascript:alert(1)", "http://example.org/a", "https://a:b@example.org/", "itms-services://?a"] {
            #expect(try await portal.list("linux", url, sum: sum).status == .badRequest, "\(url)")
        }
        for bad in ["", "abcd"] {
            #expect(try await portal.list("linux", "https://example.org/a", sum: bad).text.contains("64 hexadecimal"))
        }
    }

    @Test func `join details come from the settings, or else from the process`() async throws {
        let given = ["--join-url", "https://set.example.org/", "--join-fingerprint", sum]
        for (flags, host) in [(given, "set"), ([], "offered")] {
            let portal = try await PortalSite(flags: flags)
            try portal.service.offerJoining(at: "http://example.org", fingerprint: sum)
            try portal.service.offerJoining(at: "https://offered.example.org", fingerprint: sum)
            let page = try await portal.reader.get("/downloads").text
            #expect(page.contains("cercad join https://\(host).example.org --fingerprint \(sum)"))
        }
        await #expect(throws: (any Error).self) { try await PortalSite(flags: Array(given.prefix(2))) }
    }
}
