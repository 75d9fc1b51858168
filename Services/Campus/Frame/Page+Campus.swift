import CercaAccounts
import CercaPages
import CercaText
import CercaWebApp

extension Campus {
    static let app = WebApp("campus", title: Phrase(verbatim: "Campus"))
}

extension Page {
    /// One of a member's own pages.
    init(member title: Phrase, lead: Phrase? = nil, assets: [String] = [], body: HTML) {
        self.init(title, lead: lead, tabs: Places.memberTabs, assets: assets, body: body)
        join(Campus.app)
    }

    init(staff title: Phrase, lead: Phrase? = nil, for visit: Visit, assets: [String] = [], body: HTML) {
        self.init(title, lead: lead, tabs: visit.viewer?.staffTabs ?? [], width: .wide, assets: assets, body: body)
        join(Campus.app)
    }
}
