import CercaAccounts
import CercaBase
import CercaHTTPClient
import CercaPortal
import CercaSupport

/// The portal, with an administrator and a reader.
struct PortalSite {
    let site: SiteFixture
    let staff: Visitor
    let reader: Visitor

    init(_ engine: Engine = .sqlite, flags: [String] = []) async throws {
        site = try await SiteFixture([PortalService.self], on: engine, flags: flags)
        staff = try await site.visitor(.portalAdministrator)
        reader = site.stranger()
    }

    var service: PortalService { get throws { try site.service() } }

    /// In English. `list` is `news` or `questions`.
    @discardableResult
    func write(_ list: String, _ title: String, _ body: String = "Text", state: String = "published") async throws
        -> HTTPClient.Reply
    {
        try await staff.post("/admin/site/\(list)/new", ["title-en": title, "body-en": body, "state": state])
    }

    /// One text field of each item in one of Applacovid's lists.
    func listed(_ field: String, in list: String) async throws -> [String] {
        struct Item: Decodable { let title, detalle, question, answer, created: String? }
        return try await JSON.decode([Item].self, from: reader.get("/admin/api/\(list)").body).compactMap {
            [
                "title": $0.title, "detalle": $0.detalle, "question": $0.question, "answer": $0.answer,
                "created": $0.created,
            ][field] ?? nil
        }
    }

    @discardableResult
    func list(_ platform: String, _ url: String, sum: String = "") async throws -> HTTPClient.Reply {
        try await staff.post(
            "/admin/site/downloads", ["platform": platform, "version": "1.0", "url": url, "sha256": sum])
    }
}
