import CercaPages
import CercaText
import CercaTrackingAPI
import CercaWebApp

extension Page {
    /// A page of one of the main sections.
    init(_ title: Phrase, for membership: Membership, lead: Phrase? = nil, assets: [String] = [], body: HTML) {
        self.init(app: title, lead: lead, tabs: Places.tabs(for: membership.member), assets: assets, body: body)
    }

    /// A page under `tracking/me`.
    init(settings title: Phrase, lead: Phrase? = nil, assets: [String] = [], body: HTML) {
        self.init(app: title, lead: lead, tabs: Places.settingsTabs, assets: assets, body: body)
    }

    /// A page under `tracking/admin`.
    init(administration title: Phrase, lead: Phrase? = nil, assets: [String] = [], body: HTML) {
        self.init(app: title, lead: lead, tabs: Places.administrationTabs, assets: assets, body: body)
    }

    /// Every page carries the script that shares from the browser, so that moving between them does not stop it.
    private init(app title: Phrase, lead: Phrase?, tabs: [Link], assets: [String], body: HTML) {
        self.init(title, lead: lead, tabs: tabs, assets: assets + [SharedAssets.everyPage.url("share.js")], body: body)
        join(Tracking.app)
    }
}
