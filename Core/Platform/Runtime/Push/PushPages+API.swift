import CercaAccounts

package struct PushOverview: Codable, Sendable {
    /// The `applicationServerKey` to subscribe with, in unpadded base64url.
    package let publicKey: String
    package let ntfyServer: String?
    package let subscriptions: [PushSubscription]
}

extension PushPages {
    var apiPattern: String { "\(app.prefix)/api/me/push" }

    func addAPI(to routes: inout SiteRoutes) {
        routes.getJSON(apiPattern, "Where your notifications go, and how to add a place.", as: access) { visit in
            PushOverview(
                publicKey: push.courier.publicKey, ntfyServer: push.courier.settings.ntfyServer?.description,
                subscriptions: try await subscriptions(of: visit))
        }
        routes.postJSON(
            apiPattern + "/browsers", "Add or renew a Web Push subscription, in the request's language.", as: access,
            taking: BrowserSubscription.self, bodyLimit: 8 << 10
        ) { visit, browser in
            let name = Accounts.device(visit.request.headers["User-Agent"] ?? "")
            return try await push.add(browser, named: name, for: recipient(visit), in: visit.language)
        }
        routes.postJSON(apiPattern + "/topics", "Make a topic on the site's ntfy server.", as: access) { visit in
            try await push.addTopic(for: recipient(visit), in: visit.language)
        }
        routes.postJSON(apiPattern + "/test", "Send a test to each of your subscriptions.", as: access) { visit in
            try await push.sendTest(to: recipient(visit), link: link.path)
            return Done()
        }
        routes.postJSON(apiPattern + "/:id/remove", "End a subscription.", as: access) { visit in
            try await push.remove(visit.parameter("id"), of: recipient(visit))
            return Done()
        }
    }
}
