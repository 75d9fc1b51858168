import CercaAccounts
import CercaAssets
import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaPages
import CercaText

private struct WorkerSettings: Encodable {
    let scope, version, icon, offline: String
    let assets: [String]
}

extension WebApp {
    static var plainOfflinePage: Page {
        let title = Phrase(en: "No connection", es: "Sin conexión", pt: "Sem conexão")
        let lead = Phrase(
            en: "This page needs the internet. Check your signal and try again.",
            es: "Esta página necesita internet. Revisa tu señal e intenta de nuevo.",
            pt: "Esta página precisa de internet. Confira seu sinal e tente de novo.")
        let again = Phrase(en: "Try again", es: "Intentar de nuevo", pt: "Tentar de novo")
        // An empty address is that of the page which failed.
        return Page(title, lead: lead, width: .narrow, body: #"<a class="button primary" href="">\#(again)</a>"#)
    }

    var workerPath: String { home + "/app/worker.js" }

    func addWorker(to routes: inout SiteRoutes, offline: Page, precaching: [String]) {
        let layout = routes.site.layout
        var joined = offline
        if !joined.assets.contains(assets.url("app.js")) { joined.join(self) }
        let page = joined
        // Rendered without the visit, so that what a browser stores holds nothing of who was signed in.
        let render: @Sendable (Language) -> Response = { language in
            let around = Layout.Surroundings(context: HTML.Context(language: language), path: "", returnTo: home)
            return layout.response(for: page, in: around)
        }
        routes.get("\(prefix)/app/offline", as: .anyone) { render($0.appLanguage) }

        let settings = WorkerSettings(
            scope: home, version: SHA256.hash(Language.allCases.flatMap { render($0).bodyBytes }).prefix(8).hex,
            icon: path(of: .small), offline: home + "/app/offline",
            assets: Set(layout.frameAssets + page.assets + precaching).sorted())
        let code = Assets.webApp["worker.js"]?.text ?? ""
        routes.get(String(workerPath.dropFirst()), as: .anyone) { _ in
            Response.text("\"use strict\";\nself.settings = \(try JSON.encode(settings).text);\n\(code)")
                .with("Content-Type", "text/javascript; charset=utf-8")
                .with("Content-Security-Policy", "default-src 'none'; connect-src 'self'; img-src 'self'")
                .with("Service-Worker-Allowed", home)
        }
    }
}
