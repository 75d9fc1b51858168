import CercaBase

/// One run of a command: its checked options, its operands, and where its results go.
package struct Invocation: Sendable {
    package let operands: [String]
    package let environment: [String: String]
    private var texts: [String: String] = [:]
    private let console: Console

    /// A value comes from its flag, then its variable, then the config file. All are checked before the command runs.
    init(
        _ arguments: Arguments, of command: Command, in program: Command, environment: [String: String],
        console: Console
    ) throws {
        operands = arguments.operands
        self.environment = environment
        self.console = console
        let config = Command.config.spec
        let takesSettings = !command.settings.isEmpty
        let path = arguments.flags[config.name] ?? environment[config.variable].flatMap { $0.isEmpty ? nil : $0 }
        let file = try takesSettings ? path.map { try ConfigFile(path: $0).values } ?? [:] : [:]
        warnOfMisspellings(in: file, known: program.settings.map(\.variable))
        // A setting that the command has no flag for still applies, so that all commands agree about a service.
        let others =
            takesSettings
            ? program.settings.filter { other in !command.options.contains { $0.name == other.name } } : []
        for option in command.options + others {
            var sources = [("--\(option.name)", arguments.flags[option.name])]
            if option.isSetting {
                let settings = [
                    (option.variable, environment[option.variable]),
                    ("\(option.variable) in \(path ?? "")", file[option.variable]),
                ]
                sources += settings.filter { $0.1 != "" }
            }
            guard case (let source, let text?)? = sources.first(where: { $0.1 != nil }) else { continue }
            do {
                try option.validate(text)
            } catch {
                throw Failure("\(source): \(error)")
            }
            texts[option.name] = text
        }
    }

    package subscript<Value>(option: Option<Value>) -> Value {
        get throws(Failure) {
            if let text = texts[option.spec.name] { return try option.parse(text) }
            guard let fallback = option.fallback else { throw Failure("\(option.spec.usage) is required") }
            return fallback
        }
    }

    package var wantsJSON: Bool { (try? self[Command.json]) == true }

    /// Prints the command's result to standard output: `value` with `--json`, and otherwise `text`.
    package func finish(_ value: some Encodable, text: @autoclosure () -> String) throws {
        try console.output(wantsJSON ? JSON.encode(value, pretty: true).text : text())
    }

    /// Prints a message for the person, not the script, to standard error.
    package func note(_ message: String) {
        console.message(message)
    }

    /// One file can serve several programs, so a name that this one lacks is only worth a word when it is nearly right.
    private func warnOfMisspellings(in file: [String: String], known: [String]) {
        for name in file.keys.sorted() where !known.contains(name) {
            let hint = suggest(name, among: known)
            if !hint.isEmpty { note("warning: \(name.quoted) in the config file is not a setting\(hint)") }
        }
    }
}
