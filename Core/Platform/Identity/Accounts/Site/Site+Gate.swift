import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages
import CercaText

// What every request to a page passes through: who it is from, whether they may, and what becomes of a mistake.
extension Site {
    func answer(
        _ request: Request, from access: Access, showing form: SiteRoutes.PageHandler?, _ handler: SiteRoutes.Handler
    ) async throws -> Response {
        var visit = try await identify(request)
        do {
            try admit(visit, as: access)
            (visit.query, visit.form) = (try request.query(), try request.form())
            try requireFormToken(visit)
            do {
                return try await handler(visit).response(to: visit, on: self)
            } catch let mistake as Mistake {
                guard let form, visit.wantsHTML, mistake.status != .notFound else { throw mistake }
                return try await showAgain(form(visit), for: visit, because: mistake)
            }
        } catch let detour as Detour {
            guard visit.wantsHTML else { return refusal(detour.mistake, of: visit) }
            return Redirect(detour.path).response(to: visit, on: self)
        } catch let mistake as Mistake {
            return refusal(mistake, of: visit)
        }
    }

    /// The refusal, if one is due before the body is read.
    func screen(_ request: Request, as access: Access, bodyLimit: Int) async -> Response? {
        guard let visit = try? await identify(request) else {
            return Problem(.serviceUnavailable, "The database does not answer. Try again.").response
        }
        do {
            try admit(visit, as: access)
        } catch {
            return refusal(error, of: visit)
        }
        let length = request.headers["Content-Length"].flatMap { Int($0) } ?? 0
        return length > bodyLimit ? refusal(.tooLarge(limit: bodyLimit), of: visit) : nil
    }

    func identify(_ request: Request) async throws -> Visit {
        let language =
            request.cookie(Self.languageCookie).flatMap(Language.init(rawValue:))
            ?? request.headers["Accept-Language"].flatMap(Language.init(accepting:))
        let isBrowser = request.headers["Accept"]?.contains("text/html") == true
        var visit = Visit(request: request, language: language ?? (isBrowser ? brand.language : .english))
        if let header = request.headers["Authorization"], header.lowercased().hasPrefix("bearer ") {
            visit.viewer = try await accounts.account(token: header.dropFirst("bearer ".count).trimmed)
        } else if let cookie = request.cookie(Self.signInCookie), let found = try await accounts.signIn(cookie: cookie),
            !found.signIn.awaitsCode
        {
            (visit.viewer, visit.signIn) = (found.account, found.signIn)
        }
        return visit
    }

    private func admit(_ visit: Visit, as access: Access) throws(Mistake) {
        guard visit.request.method != "POST" || isFromThisSite(visit.request) else { throw .forged }
        if case .anyone = access { return }
        let (account, hasCookie) = (try visit.account, !visit.signInID.isEmpty)
        let isAllowed =
            switch access {
            case .anyone, .signedIn: hasCookie
            case .administrators: hasCookie && account.roles.contains(where: \.administers)
            case .roles(let roles): roles.contains(where: account.holds)
            }
        guard isAllowed else { throw .forbidden }
    }

    /// Browsers say where a request comes from, which protects even the forms of those who have no cookie.
    private func isFromThisSite(_ request: Request) -> Bool {
        if let source = request.headers["Sec-Fetch-Site"] { return ["same-origin", "none"].contains(source) }
        guard let origin = request.headers["Origin"] else { return true }
        return origin == publicURL
            || ["http://", "https://"].contains { origin == $0 + (request.headers["Host"] ?? "") }
    }

    private func requireFormToken(_ visit: Visit) throws(Mistake) {
        guard visit.request.method == "POST", let expected = formToken(for: visit) else { return }
        let sent = visit.form[HTML.tokenField] ?? visit.request.headers["X-Form-Token"] ?? ""
        guard Secret<43>(sent.utf8) == Secret<43>(expected.utf8) else { throw .forged }
    }

    private func showAgain(_ page: Page, for visit: Visit, because mistake: Mistake) -> Response {
        var page = page
        page.status = mistake.status
        return render(page, for: visit, rejecting: mistake)
    }

    private func refusal(_ mistake: Mistake, of visit: Visit) -> Response {
        guard visit.wantsHTML else {
            let detail = (mistake.field.map { "\($0): " } ?? "") + mistake.message[visit.language]
            let response = Problem(mistake.status, detail).response
            return mistake.status == .unauthorized ? response.with("WWW-Authenticate", "Bearer") : response
        }
        if mistake.status == .unauthorized {
            let next = Form(visit.request.method == "GET" ? ["next": visit.request.target] : [:])
            return Redirect(next.url(at: SignInPages.path)).response(to: visit, on: self)
        }
        let title =
            mistake.status == .notFound
            ? Phrase(en: "Not found", es: "No se encontró", pt: "Não encontrado")
            : Phrase(en: "That cannot be done", es: "No se puede hacer", pt: "Não foi possível")
        let home = Phrase(en: "Go to the start", es: "Ir al inicio", pt: "Ir para o início")
        var page = Page(title, lead: mistake.message, body: .button(home, to: visit.viewer == nil ? "/" : "/account"))
        page.status = mistake.status
        return render(page, for: visit)
    }
}
