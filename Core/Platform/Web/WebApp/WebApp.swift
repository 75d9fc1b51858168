import CercaAccounts
import CercaAssets
import CercaPages
import CercaText

/// Makes the pages under one prefix an app that a phone can install.
///
///     static let app = WebApp("campus", title: Phrase(verbatim: "Campus"))
///     app.add(to: &routes)
///     page.join(app)
package struct WebApp: Sendable {
    /// With no slash at either end.
    package let prefix: String
    let title: Phrase
    let assets: AssetFolder

    /// `title` follows the site's name on the home screen.
    package init(_ prefix: String, title: Phrase) {
        self.prefix = prefix
        self.title = title
        assets = AssetFolder(Assets.webApp.filter { $0.key != "worker.js" }, at: "\(prefix)/assets/app")
    }

    /// The start page, and the service worker's scope. A trailing slash would leave the start page outside.
    package var home: String { "/" + prefix }

    /// Serves the manifest, the icons, the service worker and the offline page, all to anyone.
    ///
    /// `offline` is shown in place of any page that cannot be fetched, at that page's address. It is the same for
    /// everyone and has no form token. Its own assets are stored with it, as are the URLs in `precaching`.
    package func add(to routes: inout SiteRoutes, offline: Page? = nil, precaching: [String] = []) {
        routes.mount(assets.routes)
        addManifest(to: &routes)
        addWorker(to: &routes, offline: offline ?? Self.plainOfflinePage, precaching: precaching)
    }
}

extension Page {
    /// Makes this one of the app's pages. Its scripts can then call `window.followEvents`.
    package mutating func join(_ app: WebApp) {
        assets.insert(app.assets.url("app.js"), at: 0)
        let links = HTML(late: { context in
            let query = "?language=\(context.language.rawValue)"
            return """
                <link rel="manifest" href="\(url: app.manifestPath + query)">\
                <link rel="apple-touch-icon" href="\(url: app.path(of: .apple))">\
                <meta name="service-worker" content="\(app.workerPath + query)" data-scope="\(app.home)">
                """
        })
        head = "\(head)\(links)"
    }
}

extension Visit {
    /// Browsers fetch a manifest without cookies, so the page puts its language in the address.
    var appLanguage: Language { query["language"].flatMap(Language.init(rawValue:)) ?? language }
}
