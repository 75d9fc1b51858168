import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaSupport
import Foundation
import Testing

@testable import CercaPortal

struct ArticleTests {
    @Test(arguments: Engine.allCases)
    func `a draft is seen nowhere, and is dated when first published`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        try await portal.write("news", "Embargoed", state: "draft")
        for path in ["/", "/news", "/news/1", "/news.atom", "/admin/api/news", "/news?q=embarg"] {
            #expect(try await !portal.reader.get(path).text.contains("Embargoed"), "\(path)")
        }
        let published = portal.site.clock.now + .minutes(1)
        for version in 1...2 {
            portal.site.clock.advance(by: .minutes(1))
            try await portal.staff.post(
                "/admin/site/news/1/edit",
                ["title-en": "Out \(version)", "body-en": "Text", "state": "published", "version": "\(version)"])
            #expect(try await portal.listed("title", in: "news") == ["Out \(version)"])
            #expect(try await portal.listed("created", in: "news") == [published.description])
        }
        try await portal.staff.post("/admin/site/news/1/delete")
        try await portal.write("news", "Another")
        #expect(try await portal.reader.get("/news/1").status == .notFound)
        #expect(try await portal.staff.get("/admin/site/audit").text.contains("Deleted a news item"))
    }

    @Test(arguments: Engine.allCases)
    func `of two editors who save at once, one is asked`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        let editor = try await portal.site.visitor(.portalEditor)
        try await portal.write("news", "First")
        let path = "/admin/site/news/1/edit"
        async let one = editor.post(path, ["title-en": "Uno", "body-en": "a", "state": "published", "version": "1"])
        async let two = portal.staff.post(
            path, ["title-en": "Dos", "body-en": "b", "state": "published", "version": "1"])
        let replies = try await [one, two]
        #expect(replies.map(\.status.code).sorted() == [303, 409])
        let asked = try #require(replies.first { $0.status == .conflict }).text
        #expect(asked.contains("Uno") && asked.contains("Dos") && asked.contains(#"name="version" value="1""#))
        try await editor.post(
            path, ["title-en": "Both", "body-en": "c", "state": "published", "version": "1", "replace": "2"])
        #expect(try await portal.listed("title", in: "news") == ["Both"])
    }

    @Test func `a reader gets their language, or else the site's, or else any`() async throws {
        let portal = try await PortalSite(flags: ["--fallback-language", "pt"])
        try await portal.write("news", "Only")
        try await portal.staff.post(
            "/admin/site/news/new",
            ["title-en": "Hello", "body-en": "a", "title-pt": "Olá", "body-pt": "b", "state": "published"])
        #expect(try await portal.listed("title", in: "news") == ["Hello", "Only"])
        #expect(try await portal.listed("title", in: "news?lang=es") == ["Olá", "Only"])
        let page = try await portal.reader.get("/news/2", headers: ["Accept-Language": "es"]).text
        #expect(page.contains("En portugués") && page.contains(#"<div lang="pt-BR"><h1>Olá"#))
        #expect(try await portal.reader.get("/admin/api/news?lang=fr").status == .badRequest)
    }

    @Test(arguments: Engine.allCases)
    func `questions keep the editors' order, and news is searched and paged`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        for title in ["A", "B", "C"] { try await portal.write("questions", title) }
        for (id, direction) in [(3, "up"), (1, "up"), (1, "down"), (2, "down")] {
            try await portal.staff.post("/admin/site/questions/\(id)/move", ["to": direction])
        }
        #expect(try await portal.listed("question", in: "questions") == ["C", "A", "B"])
        for number in 1...13 { try await portal.write("news", "Item \(number)", number == 5 ? "**Vacunación**" : "a") }
        for (query, wanted) in [("page=2", ["1"]), ("q=VACUNACION+item", ["5"]), ("q=%25", [])] {
            let page = try await portal.reader.get("/news?\(query)").text
            #expect(page.matches(of: />Item (\d+)</).map { String($0.1) } == wanted)
        }
    }

    @Test func `Applacovid's fields are safe to insert as HTML`() async throws {
        let portal = try await PortalSite()
        for (list, title, body) in [("news", "title", "detalle"), ("questions", "question", "answer")] {
            try await portal.write(list, "<img src=x>", "**a** <script>b</script>")
            #expect(try await portal.listed(title, in: list) == ["&lt;img src=x&gt;"])
            let html = try await portal.listed(body, in: list).joined()
            #expect(html.contains("<strong>a</strong>") && !html.contains("<script"))
        }
    }

    @Test func `a preview or a mistake keeps what was typed, and saves nothing`() async throws {
        let portal = try await PortalSite()
        let preview = try await portal.staff.post(
            "/admin/site/news/new", ["title-en": "Mine", "body-en": "**a**", "state": "published", "preview": "1"])
        #expect(preview.text.contains("<strong>a</strong>") && preview.text.contains(#"value="Mine""#))
        let mistakes = [
            ("", "", "at least one language"), ("", "a", "1 to 200"), ("a\u{1}", "a", "control"),
            ("a", "<p>a</p>", "use Markdown"), ("a", String(repeating: "|a", count: 40), "at most 30 columns"),
        ]
        for (title, body, advice) in mistakes {
            let reply = try await portal.write("news", title, body)
            #expect(reply.status == .badRequest && reply.text.contains(advice), "\(advice)")
        }
        #expect(try await portal.service.articles.isEmpty())
    }

    @Test func `the OpenAPI description has the routes and fields that are served`() async throws {
        struct Description: Decodable {
            struct Operation: Decodable { let summary: String }
            struct Schema: Decodable { let required: [String] }
            struct Components: Decodable { let schemas: [String: Schema] }
            let paths: [String: [String: Operation]]
            let components: Components
        }
        let portal = try await PortalSite()
        let description = try await JSON.decode(
            Description.self, from: portal.reader.get("/admin/api/openapi.json").body)
        let described = description.paths.flatMap { path, operations in
            operations.keys.map { "\($0.uppercased()) \(path)" }
        }
        let served = portal.site.host.routes.all.map { "\($0.method) \($0.pattern)" }.filter {
            $0.contains("/admin/api")
        }
        #expect(described.sorted() == served.sorted())
        for (list, schema) in [("news", "News"), ("questions", "Question")] {
            try await portal.write(list, "Title")
            let reply = try await portal.reader.get("/admin/api/\(list)")
            let items = try JSONSerialization.jsonObject(with: Data(reply.body)) as? [[String: Any]]
            #expect(
                try #require(items?.first).keys.sorted() == description.components.schemas[schema]?.required.sorted())
            let again = try await portal.reader.get(
                "/admin/api/\(list)", headers: ["If-None-Match": reply.headers["ETag"] ?? ""])
            #expect(again.status == .notModified)
        }
    }
}
