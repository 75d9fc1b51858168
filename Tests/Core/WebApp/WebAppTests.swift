import CercaBase
import CercaSupport
import Testing

struct WebAppTests {
    private struct Manifest: Decodable {
        struct Icon: Decodable {
            let src, sizes, purpose: String
        }

        let name, scope: String
        let icons: [Icon]
    }

    @Test func `the manifest has the brand, and icons of the sizes that it states`() async throws {
        let site = try await SiteFixture(
            [AlertsService.self], flags: ["--site-name", "Example", "--site-colour", "#003366"])
        let stranger = site.stranger()
        let reply = try await stranger.get("/alerts/app/manifest.json?language=es")
        let manifest = try JSON.decode(Manifest.self, from: reply.body)
        #expect(manifest.name == "Example Alertas" && manifest.scope == "/alerts" && reply.text.contains("#003366"))
        #expect(Set(manifest.icons.map { "\($0.sizes) \($0.purpose)" }).count == 4)
        for icon in manifest.icons where icon.sizes == "192x192" {
            let png = try await stranger.get(icon.src).body
            #expect(
                png[1..<4].text == "PNG" && png[16..<24].hex == "000000c0000000c0" && png.contains([0, 0x33, 0x66]))
        }
        #expect(try await stranger.get("/alerts/app/icons/9.png").status == .notFound)
    }

    @Test func `what the worker stores is the same for everyone`() async throws {
        let site = try await SiteFixture([AlertsService.self])
        let own = try await site.visitor().get("/alerts/app/offline?language=pt")
        #expect(try await own.text == site.stranger().get("/alerts/app/offline?language=pt").text)
        #expect(own.text.contains("Sem conexão") && !own.text.contains("form-token"))
        let worker = try await site.stranger().get("/alerts/app/worker.js")
        #expect(worker.headers["Service-Worker-Allowed"] == "/alerts" && worker.text.contains("/alerts/extra.js"))
    }
}
