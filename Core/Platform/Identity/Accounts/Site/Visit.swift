import CercaHTTPServer
import CercaHTTPTypes
import CercaPages
import CercaText

/// A request that has been let in, and who made it.
package struct Visit: Sendable {
    package let request: Request
    package let language: Language
    package internal(set) var query = Form()
    /// Empty unless a form was posted.
    package internal(set) var form = Form()
    /// Nil for a stranger.
    package internal(set) var viewer: Account?
    /// Nil unless the viewer came with a cookie, and not with a token.
    var signIn: SignIn?

    var signInID: String { signIn?.id ?? "" }

    /// The viewer, on a route that only they can reach.
    package var account: Account {
        get throws(Mistake) {
            guard let viewer else { throw .signInFirst }
            return viewer
        }
    }

    package var actor: Actor { get throws(Mistake) { .person(try account) } }

    /// The search and the page that the query asks for.
    package var listing: Listing { Listing(path: request.path, query: query) }

    package func parameter(_ name: String) -> String { request.parameter(name) }

    var agent: String { request.headers["User-Agent"] ?? "" }

    var wantsHTML: Bool { request.headers["Accept"]?.contains("text/html") == true }
}

/// What a handler gives: a `Page`, a `Redirect`, or any other `Response`.
package protocol Reply: Sendable {
    func response(to visit: Visit, on site: Site) -> Response
}

extension Response: Reply {
    package func response(to _: Visit, on _: Site) -> Response { self }
}

extension Page: Reply {
    package func response(to visit: Visit, on site: Site) -> Response { site.render(self, for: visit) }
}

/// Sends the browser to another page of this site, as every form should once it has done its work.
package struct Redirect: Reply {
    private let path: String
    private let news: Phrase?
    private let cookies: [String]

    /// `news` is shown once, at the top of that page. It passes through a cookie, so keep it short and impersonal.
    package init(_ path: String, saying news: Phrase? = nil, cookies: [String] = []) {
        self.path = path
        self.news = news
        self.cookies = cookies
    }

    /// The text, if a browser would take it for a path on this site.
    package static func local(_ text: String) -> String? {
        let isPlain = text.utf8.allSatisfy { $0 > 32 && $0 < 127 && $0 != UInt8(ascii: "\\") }
        return isPlain && text.hasPrefix("/") && !text.hasPrefix("//") ? text : nil
    }

    package func response(to visit: Visit, on site: Site) -> Response {
        var response = Response(.seeOther, headers: ["Location": Self.local(path) ?? "/"])
        for cookie in cookies + [news.map { site.newsCookie($0[visit.language]) }].compactMap({ $0 }) {
            response.headers.add("Set-Cookie", cookie)
        }
        return response
    }
}

extension Mistake {
    static let signInFirst = Mistake(
        Phrase(en: "Sign in first.", es: "Primero inicia sesión.", pt: "Primeiro entre na sua conta."),
        status: .unauthorized)

    package static let forbidden = Mistake(
        Phrase(
            en: "Your account may not do this. An administrator can give you the role.",
            es: "Tu cuenta no puede hacer esto. Quien administra el sitio puede darte el rol.",
            pt: "Sua conta não pode fazer isto. Quem administra o site pode lhe dar o papel."), status: .forbidden)

    static func tooLarge(limit: Int) -> Mistake {
        let size = limit < 1 << 20 ? "\(limit >> 10) KB" : "\(limit >> 20) MB"
        let message = Phrase(
            en: "That is larger than the limit of \(size). Go back and send less.",
            es: "Eso supera el límite de \(size). Regresa y envía menos.",
            pt: "Isso passa do limite de \(size). Volte e envie menos.")
        return Mistake(message, status: .contentTooLarge)
    }

    static let forged = Mistake(
        Phrase(
            en: "This form is out of date, or came from another site. Go back, reload the page and try again.",
            es: "Este formulario caducó o vino de otro sitio. Regresa, recarga la página e intenta de nuevo.",
            pt: "Este formulário expirou ou veio de outro site. Volte, recarregue a página e tente de novo."),
        status: .forbidden)
}
