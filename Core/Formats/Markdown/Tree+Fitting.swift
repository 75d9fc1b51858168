import CercaLibCMark

// What makes someone's text a good guest in a page.
extension Tree {
    /// Keeps the outline and skips no level, since screen readers find their way by it.
    func fitHeadings(from top: Int) {
        var open: [Int32] = []
        for heading in nodes where cmark_node_get_type(heading) == CMARK_NODE_HEADING {
            let written = cmark_node_get_heading_level(heading)
            open.removeAll { $0 >= written }
            cmark_node_set_heading_level(heading, Int32(min(max(1, min(top, 6)) + open.count, 6)))
            open.append(written)
        }
    }

    /// A picture from another site would tell that site who is reading, so it becomes a link. A link of a kind that
    /// readers have no use for becomes its words. Children go first, since their parents may be freed.
    func disarmLinks() {
        for node in nodes.reversed() {
            let (type, url) = (cmark_node_get_type(node), node.url)
            if type == CMARK_NODE_IMAGE, !Self.isOnThisSite(url) {
                let isInLink = sequence(first: node) { cmark_node_parent($0) }.contains {
                    cmark_node_get_type($0) == CMARK_NODE_LINK
                }
                if Self.isAllowed(url), !isInLink { turnIntoLink(node) } else { unwrap(node) }
            } else if type == CMARK_NODE_LINK, !Self.isAllowed(url) {
                unwrap(node)
            }
        }
    }

    private func turnIntoLink(_ image: Node) {
        let (link, words) = (cmark_node_new(CMARK_NODE_LINK), cmark_node_new(CMARK_NODE_TEXT))
        cmark_node_set_url(link, image.url)
        while let child = cmark_node_first_child(image), cmark_node_append_child(link, child) == 1 {}
        cmark_node_set_literal(words, cmark_node_first_child(link) == nil ? image.url : "")
        cmark_node_append_child(link, words)
        if cmark_node_insert_before(image, link) == 0 { cmark_node_free(link) }
        cmark_node_free(image)
    }

    private func unwrap(_ node: Node) {
        while let child = cmark_node_first_child(node), cmark_node_insert_before(node, child) == 1 {}
        cmark_node_free(node)
    }

    /// Browsers read a backslash as a slash, and skip tabs and line breaks.
    private static func isOnThisSite(_ url: String) -> Bool {
        url.utf8.starts(with: "/".utf8) && !url.utf8.starts(with: "//".utf8)
            && url.utf8.allSatisfy { $0 >= 32 && $0 != UInt8(ascii: "\\") }
    }

    private static func isAllowed(_ url: String) -> Bool {
        let start = url.utf8.prefix { !"/?#".utf8.contains($0) }
        guard start.contains(UInt8(ascii: ":")) else { return true }
        return ["https:", "http:", "mailto:", "tel:"].contains { url.lowercased().utf8.starts(with: $0.utf8) }
    }
}
