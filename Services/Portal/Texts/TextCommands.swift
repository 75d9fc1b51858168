import CercaBase
import CercaCommands
import CercaServiceHost
import CercaText

enum TextCommands {
    private struct Output: Encodable {
        let markdown: String
        let builtIn: Bool
    }

    private static let topic = Option<Topic>(required: "topic", .choice, "The page.")
    private static let language = Option<Language>(required: "language", .choice, "The language of the text.")
    private static let options = [topic.spec, language.spec] + StoreLocation.options

    static let group = Command(
        "text", "Read or change the advice and privacy texts.", subcommands: [show, set, restore])

    private static let show = Command("show", "Print a text's Markdown.", options: options) { invocation in
        let output = try await current(in: PortalService.open(invocation).texts, invocation)
        let lines = output.markdown.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        let text = lines.map { $0.split(separator: "\t", omittingEmptySubsequences: false).map(\.printable) }
        try invocation.finish(output, text: text.map { $0.joined(separator: "\t") }.joined(separator: "\n"))
    }

    private static let set = Command(
        "set", "Replace a text with a Markdown file.", options: options, operands: .one("FILE")
    ) { invocation in
        try await change(to: read(invocation.operands.joined()), invocation)
    }

    private static let restore = Command("restore", "Go back to the built-in text.", options: options) { invocation in
        try await change(to: nil, invocation)
    }

    private static func change(to markdown: String?, _ invocation: Invocation) async throws {
        let texts = try await PortalService.open(invocation).texts
        try await texts.set(invocation[topic], in: invocation[language], to: markdown, version: nil, by: .operatorShell)
        try await invocation.finish(current(in: texts, invocation), text: markdown == nil ? "Restored." : "Saved.")
    }

    private static func current(in texts: SiteTexts, _ invocation: Invocation) async throws -> Output {
        let text = try await texts.text(invocation[topic], in: invocation[language])
        return Output(markdown: text.markdown, builtIn: text.editedAt == nil)
    }

    /// In whichever encoding an editor saved it.
    private static func read(_ path: String) throws -> String {
        var unread: [UInt8]? = try File.read(path, limit: 4 * Prose.limit + 4)
        var decoder = try TextDecoder { unread.take() }
        var bytes: [UInt8] = []
        while let chunk = try decoder.next() { bytes += chunk }
        return bytes.text
    }
}
