import CercaLibCMark
import Glibc

/// A document that cmark-gfm has parsed.
final class Tree {
    typealias Node = OpaquePointer

    /// The library's registry is not safe for threads, and a static runs once.
    private static let registration: Void = cmark_gfm_core_extensions_ensure_registered()

    private let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
    private let root: Node?

    init(_ source: String) {
        Self.registration
        for name in ["table", "autolink", "strikethrough"] {
            if let syntax = cmark_find_syntax_extension(name) { cmark_parser_attach_syntax_extension(parser, syntax) }
        }
        cmark_parser_feed(parser, source, source.utf8.count)
        root = cmark_parser_finish(parser)
    }

    deinit {
        cmark_node_free(root)
        cmark_parser_free(parser)
    }

    /// Every node, parents first.
    var nodes: [Node] { nodes(from: root) }

    private func nodes(from top: Node?) -> [Node] {
        guard let walk = cmark_iter_new(top) else { return [] }
        defer { cmark_iter_free(walk) }
        var found: [Node] = []
        while cmark_iter_next(walk) != CMARK_EVENT_DONE {
            if cmark_iter_get_event_type(walk) == CMARK_EVENT_ENTER, let node = cmark_iter_get_node(walk) {
                found.append(node)
            }
        }
        return found
    }

    /// In the library's safe mode, which is its default.
    var html: String {
        let rendered = cmark_render_html(root, CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser))
        defer { free(rendered) }
        return rendered.map { String(cString: $0) } ?? ""
    }

    var plainText: String { words(in: nodes) }

    /// The first paragraph that has words and is outside any list or quotation.
    var opening: String? {
        nodes.lazy.filter { cmark_node_parent($0) == self.root && cmark_node_get_type($0) == CMARK_NODE_PARAGRAPH }
            .map { self.words(in: self.nodes(from: $0)) }.first { !$0.isEmpty }
    }

    private func words(in nodes: [Node]) -> String {
        let pieces = nodes.map { node in
            switch String(cString: cmark_node_get_type_string(node)) {
            case "text", "code": node.literal
            case "code_block": " " + node.literal
            case "emph", "strong", "link", "image", "strikethrough", "html_inline": ""
            default: " "
            }
        }
        return pieces.joined().split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    /// A reference repeats its address at each use, so a short text can ask for a long page.
    func checkSize() throws(Markdown.Excess) {
        var linkBytes = 0
        for node in nodes {
            let ancestors = sequence(first: node) { cmark_node_parent($0) }
            guard Array(ancestors.prefix(Markdown.Excess.depth.limit + 1)).count <= Markdown.Excess.depth.limit else {
                throw .depth
            }
            linkBytes += [cmark_node_get_url(node), cmark_node_get_title(node)].reduce(0) {
                $0 + ($1.map { Int(strlen($0)) } ?? 0)
            }
            guard linkBytes <= Markdown.Excess.output.limit else { throw .output }
        }
    }
}

extension Tree.Node {
    var literal: String { cmark_node_get_literal(self).map { String(cString: $0) } ?? "" }
    var url: String { cmark_node_get_url(self).map { String(cString: $0) } ?? "" }
}
