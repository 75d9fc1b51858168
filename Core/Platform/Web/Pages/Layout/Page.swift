import CercaHTTPTypes
import CercaText

/// A place to go, in a menu or a row of tabs.
package struct Link: Hashable, Codable, Sendable {
    package let title: Phrase
    package let path: String

    package init(_ title: Phrase, _ path: String) {
        self.title = title
        self.path = path
    }

    /// The path as a route's pattern.
    package var pattern: String { String(path.dropFirst()) }
}

/// What a handler says about a page. The layout adds the rest.
package struct Page: Sendable {
    package enum Width: String, Sendable {
        case narrow, normal, wide
    }

    package var title: Phrase
    /// A sentence under the heading.
    package var lead: Phrase?
    /// The pages of the section that this one is in.
    package var tabs: [Link]
    package var width: Width
    /// The URLs of its own stylesheets and scripts, in order.
    package var assets: [String]
    package var body: HTML
    /// False for a page that draws its own `h1`.
    package var showsHeading = true
    /// More for the `head`, such as a feed's link.
    package var head: HTML = ""
    /// Other origins that pictures may come from, such as a tile server's.
    package var imageOrigins: [String] = []
    package var status = HTTPStatus.ok

    package init(
        _ title: Phrase, lead: Phrase? = nil, tabs: [Link] = [], width: Width = .normal, assets: [String] = [],
        body: HTML
    ) {
        self.title = title
        self.lead = lead
        self.tabs = tabs
        self.width = width
        self.assets = assets
        self.body = body
    }
}
