/// A Markdown text as HTML that is safe to put in a page: it holds no raw HTML, runs no script and loads nothing from
/// another site. Tables, bare links and struck text are read as GitHub reads them.
package struct Markdown: Sendable {
    package let html: String
    /// The words alone, on one line.
    package let plainText: String
    /// Those of its first paragraph, or all of them if it has none.
    package let opening: String

    /// The text's highest heading gets the level `topHeading`. A hostile text can take half a second, so keep this off
    /// a server's thread.
    package init(_ source: String, topHeading: Int = 2) throws(Excess) {
        try Excess.check(source)
        let tree = Tree(source)
        try tree.checkSize()
        tree.fitHeadings(from: topHeading)
        tree.disarmLinks()
        plainText = tree.plainText
        opening = tree.opening ?? plainText
        // Text is escaped, so these tags can only be the renderer's. A wide table scrolls, by keyboard too.
        html = tree.html.replacing("<table>", with: #"<div class="scrolls" tabindex="0"><table>"#)
            .replacing("</table>", with: "</table></div>")
        guard html.utf8.count <= Excess.output.limit else { throw .output }
    }
}
