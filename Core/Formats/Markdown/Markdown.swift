import CercaLibCMark
import Glibc

package enum Markdown {
    /// In safe mode: raw HTML and links that could run a script are left out.
    package static func html(_ text: String) -> String {
        guard let rendered = cmark_markdown_to_html(text, text.utf8.count, CMARK_OPT_DEFAULT) else { return "" }
        defer { free(rendered) }
        return String(cString: rendered)
    }
}
