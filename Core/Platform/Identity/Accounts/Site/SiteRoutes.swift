import CercaHTTPServer
import CercaPages

/// Who may call a route of the site.
package enum Access: Sendable {
    case anyone
    /// With a cookie. A token is not enough.
    case signedIn
    /// Those of any service, with a cookie.
    case administrators
    /// The holders of any of these, with a cookie or a token.
    case roles([Role])

    fileprivate var audience: Audience {
        switch self {
        case .anyone: .anyone
        case .signedIn: .signedIn
        case .administrators: .administrators
        case .roles(let roles): .roles(Set(roles.map(\.id)))
        }
    }
}

/// Routes that know who is calling. Each states who may, and every POST is checked for forgery.
///
///     routes.post("rooms/:code/check-in", as: .roles([.member])) { visit in
///         try await stays.checkIn(visit.account, to: visit.parameter("code"))
///         return Redirect("/stays", saying: Words.done)
///     }
package struct SiteRoutes: Sendable {
    package typealias Handler = @Sendable (Visit) async throws -> any Reply
    package typealias PageHandler = @Sendable (Visit) async throws -> Page

    package let site: Site
    package private(set) var routes = Routes()
    var operations: [Operation] = []

    package init(_ site: Site) {
        self.site = site
    }

    package mutating func get(_ pattern: String, as access: Access, _ handler: @escaping Handler) {
        routes.get(pattern, as: access.audience) { [site] in
            try await site.answer($0, from: access, showing: nil, handler)
        }
    }

    /// After a `Mistake`, a browser is shown the page of `form` again, with what was typed and what is wrong.
    package mutating func post(
        _ pattern: String, as access: Access, bodyLimit: Int = 64 << 10, showing form: PageHandler? = nil,
        _ handler: @escaping Handler
    ) {
        let admission: Routes.Admission = { [site] in await site.screen($0, as: access, bodyLimit: bodyLimit) }
        routes.post(pattern, as: access.audience, bodyLimit: bodyLimit, admission: admission) { [site] in
            try await site.answer($0, from: access, showing: form, handler)
        }
    }

    /// A page, and the form on it that posts to the same path.
    package mutating func form(
        _ pattern: String, as access: Access, bodyLimit: Int = 64 << 10, show: @escaping PageHandler,
        submit: @escaping Handler
    ) {
        get(pattern, as: access, show)
        post(pattern, as: access, bodyLimit: bodyLimit, showing: show, submit)
    }

    /// For routes that need no account, such as an `AssetFolder`'s.
    package mutating func mount(_ other: Routes) {
        routes.mount(other)
    }
}
