import CercaAccounts
import CercaAssets
import CercaPages
import CercaText
import CercaWebApp

/// Where people choose how they are notified: a page at `PREFIX/me/push`, and JSON under `PREFIX/api/me/push`.
package struct PushPages: Sendable {
    /// Puts the title, assets and body in one of the service's pages, which must have joined the app.
    package typealias Frame = @Sendable (_ title: Phrase, _ assets: [String], _ body: HTML) -> Page

    package static let title = Phrase(en: "Phone alerts", es: "Alertas al celular", pt: "Alertas no celular")

    let push: Push
    let app: WebApp
    let access: Access
    let recipient: @Sendable (Visit) async throws -> String
    private let folder: AssetFolder

    package init(
        _ push: Push, app: WebApp, access: Access, recipient: @escaping @Sendable (Visit) async throws -> String
    ) {
        self.push = push
        self.app = app
        self.access = access
        self.recipient = recipient
        folder = AssetFolder(Assets.push, at: "\(app.prefix)/assets/push")
    }

    package var link: Link { Link(Self.title, "\(app.home)/me/push") }

    /// What a page with the `fragment` must load.
    package var assets: [String] { [folder.url("push.js")] }

    package func add(to routes: inout SiteRoutes, frame: @escaping Frame) {
        let show: SiteRoutes.PageHandler = { frame(Self.title, assets, try await fragment(for: $0)) }
        routes.mount(folder.routes)
        routes.get(link.pattern, as: access, show)
        routes.post(link.pattern + "/topics", as: access, showing: show) { visit in
            _ = try await push.addTopic(for: recipient(visit), in: visit.language)
            return Redirect(link.path, saying: PushWords.topicAdded)
        }
        routes.post(link.pattern + "/test", as: access, showing: show) { visit in
            try await push.sendTest(to: recipient(visit), link: link.path)
            return Redirect(link.path, saying: PushWords.testSent)
        }
        routes.post(link.pattern + "/:id/remove", as: access) { visit in
            try await push.remove(visit.parameter("id"), of: recipient(visit))
            return Redirect(link.path, saying: Words.done)
        }
        addAPI(to: &routes)
    }

    /// The page's body, for a service that shows it elsewhere too.
    package func fragment(for visit: Visit) async throws -> HTML {
        let subscriptions = try await subscriptions(of: visit)
        let test = HTML.form(link.path + "/test", submit: PushWords.sendTest, style: .quiet)
        let list: HTML = subscriptions.isEmpty ? .empty(PushWords.nowhere) : "\(table(of: subscriptions))\(test)"
        return #"<div class="grid">\#(browserCard)\#(ntfyCard)</div><h2>\#(PushWords.places)</h2>\#(list)"#
    }

    func subscriptions(of visit: Visit) async throws -> [PushSubscription] {
        let name = try await recipient(visit)
        return try await push.database.read { try push.subscriptions(of: name, in: $0) }
    }

    /// The script shows the one part that fits the browser.
    private var browserCard: HTML {
        let body: HTML = """
            <div id="push" data-key="\(push.courier.publicKey)" data-url="/\(apiPattern)/browsers">\
            <p class="muted">\(PushWords.browserLead)</p><noscript><p>\(PushWords.unsupported)</p></noscript>\
            <div aria-live="polite">\
            <p data-state="unsupported" class="notice warn" hidden>\(PushWords.unsupported)</p>\
            <p data-state="blocked" class="notice warn" hidden>\(PushWords.blocked)</p>\
            <p data-state="failed" class="notice bad" hidden>\(PushWords.failed)</p>\
            <p data-state="on" class="notice good" hidden>\(PushWords.isOn)</p></div>\
            <button type="button" data-state="off failed" hidden>\(PushWords.turnOn)</button></div>
            """
        return .card(PushWords.thisDevice, body)
    }

    private var ntfyCard: HTML? {
        guard push.courier.settings.ntfyServer != nil else { return nil }
        let form = HTML.form(link.path + "/topics", submit: PushWords.addTopic, style: .quiet)
        return .card(PushWords.ntfyApp, #"<p class="muted">\#(PushWords.ntfyLead)</p>\#(form)"#)
    }

    private func table(of subscriptions: [PushSubscription]) -> HTML {
        let rows: [[HTML]] = subscriptions.map { each in
            let remove = HTML.form("\(link.path)/\(each.id)/remove", submit: PushWords.remove, style: .danger)
            let failing: HTML = " \(HTML.badge(PushWords.failing, .warn))"
            return ["\(name(of: each))\(if: each.isFailing, failing)", "\(time: each.addedAt)", remove]
        }
        return .table([PushWords.place, PushWords.added, Words.action], rows: rows)
    }

    private func name(of subscription: PushSubscription) -> HTML {
        guard subscription.kind == .ntfy else {
            let name = subscription.name.isEmpty ? PushWords.browser : Phrase(verbatim: subscription.name)
            return
                #"\#(name) <span data-subscription="\#(subscription.id)" class="badge" hidden>\#(PushWords.thisDevice)</span>"#
        }
        let server = push.courier.settings.ntfyServer?.description ?? ""
        return """
            \(PushWords.ntfyServer) <code>\(server)</code><br>\(PushWords.ntfyTopic) <code>\(subscription.name)</code> \
            \(HTML.copyButton(subscription.name))
            """
    }
}
