import CercaAccounts
import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages
import CercaText

/// Published articles for programs: Applacovid's two lists, and Atom. Each is made once for each change.
struct ArticleFeeds {
    private enum Format {
        case news, questions, atom
    }

    private struct Key: Hashable {
        let format: Format
        let language: Language
        let revision: Int
    }

    static let jsonLimit = 200
    static let atomLimit = 50

    let articles: Articles
    let site: Site
    private let cache = ResponseCache<Key>()

    init(articles: Articles, site: Site) {
        self.articles = articles
        self.site = site
    }

    static func atomPath(_ language: Language) -> String { "/news.atom?lang=\(language.rawValue)" }

    var routes: Routes {
        var routes = Routes()
        routes.get("admin/api/news", as: .anyone) { try await answer($0, in: .news) }
        routes.get("admin/api/questions", as: .anyone) { try await answer($0, in: .questions) }
        routes.get("admin/api/openapi.json", as: .anyone) { [description = PortalAssets.description] in
            description.response(to: $0)
        }
        routes.get("news.atom", as: .anyone) { try await answer($0, in: .atom) }
        return routes
    }

    private func answer(_ request: Request, in format: Format) async throws -> Response {
        let key = try await Key(format: format, language: language(of: request), revision: articles.revision())
        let response = try await cache.response(
            for: key, keeping: { $0.revision >= key.revision }, load: { try await make(format, in: key.language) })
        return response?.unlessUnchanged(since: request) ?? Response(.notFound)
    }

    private func language(of request: Request) throws -> Language {
        guard let tag = try request.query()["lang"] else {
            return request.headers["Accept-Language"].flatMap(Language.init(accepting:)) ?? articles.fallback
        }
        guard let language = Language(tag: tag) else { throw Problem(.badRequest, "lang: it must be es, pt or en.") }
        return language
    }

    private func make(_ format: Format, in language: Language) async throws -> Response {
        let found = try await articles.list(
            format == .questions ? .question : .news, limit: format == .atom ? Self.atomLimit : Self.jsonLimit)
        let address = try await site.accounts.address()
        let response = await onOwnThread {
            Result {
                let items = found.map { FeedItem($0, for: language, fallback: articles.fallback) }
                let bytes =
                    switch format {
                    case .news: try JSON.encode(items.map(OriginalNews.init))
                    case .questions: try JSON.encode(items.map(OriginalQuestion.init))
                    case .atom:
                        AtomFeed(items: items, name: site.brand.name, address: address, language: language).bytes
                    }
                let headers: HTTPHeaders = [
                    "Content-Type": format == .atom ? "application/atom+xml; charset=utf-8" : "application/json",
                    "ETag": "\"\(SHA256.hash(bytes).prefix(8).hex)\"", "Cache-Control": "no-cache",
                    "Vary": "Accept-Language", "Access-Control-Allow-Origin": "*",
                ]
                return Response(headers: headers, body: bytes)
            }
        }
        return try response.get().get()
    }
}
