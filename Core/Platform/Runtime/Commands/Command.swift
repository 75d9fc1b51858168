/// A command, or a group of them.
package struct Command: Sendable {
    /// The words that follow a command's options, such as its files.
    package struct Operands: Sendable {
        let name: String
        let count: ClosedRange<Int>

        package static let none = Operands(name: "", count: 0...0)
        package static func one(_ name: String) -> Operands { Operands(name: name, count: 1...1) }
        package static func oneOrMore(_ name: String) -> Operands { Operands(name: name + "...", count: 1...Int.max) }
    }

    static let json = Option(switch: "json", "Print the result as JSON.")
    static let config = Option("config", .text("FILE"), "Read settings from a file of CERCA_NAME=value lines.").setting

    package let name: String
    let summary: String
    let details: String?
    package let options: [OptionSpec]
    let operands: Operands
    /// It runs without the settings that are refused, and reports them itself.
    let survivesBadSettings: Bool
    package let subcommands: [Command]
    let action: (@Sendable (Invocation) async throws -> Void)?

    package init(
        _ name: String, _ summary: String, details: String? = nil, options: [OptionSpec] = [],
        operands: Operands = .none, survivesBadSettings: Bool = false,
        action: @escaping @Sendable (Invocation) async throws -> Void
    ) {
        self.name = name
        self.summary = summary
        self.details = details
        // Services that run together may each ask for the same setting.
        var names: Set<String> = []
        let own = options.filter { names.insert($0.name).inserted }
        self.options = own + (own.contains(where: \.isSetting) ? [Self.config.spec] : []) + [Self.json.spec]
        self.operands = operands
        self.survivesBadSettings = survivesBadSettings
        subcommands = []
        self.action = action
    }

    package init(_ name: String, _ summary: String, subcommands: [Command]) {
        self.name = name
        self.summary = summary
        details = nil
        options = []
        operands = .none
        survivesBadSettings = false
        self.subcommands = subcommands
        action = nil
    }

    /// The settings of this command and of all below it.
    package var settings: [OptionSpec] { options.filter(\.isSetting) + subcommands.flatMap(\.settings) }
}
