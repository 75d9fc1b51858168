import CercaBase

/// One run of a command: its checked options, its operands, and where its results go.
package struct Invocation: Sendable {
    package let operands: [String]
    package let environment: [String: String]
    /// Why settings were refused, for a command that survives them.
    package private(set) var badSettings: [String] = []
    /// For the same command, `CERCA_*` names that the program lacks, each with a hint if one is nearly right.
    package private(set) var unknownSettings: [(name: String, hint: String)] = []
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
        let known = program.settings.map(\.variable)
        if command.survivesBadSettings {
            let names = Set(environment.keys.filter { $0.hasPrefix("CERCA_") }).union(file.keys).subtracting(known)
            unknownSettings = names.sorted().map { ($0, suggest($0, among: known)) }
        } else {
            warnOfMisspellings(in: file, known: known)
        }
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
                texts[option.name] = text
            } catch {
                let fault = "\(source): \(error)"
                guard command.survivesBadSettings, option.isSetting else { throw Failure(fault) }
                if !badSettings.contains(fault) { badSettings.append(fault) }
            }
        }
    }

    package subscript<Value>(option: Option<Value>) -> Value {
        get throws(Failure) {
            if let text = texts[option.spec.name] { return try option.parse(text) }
            guard let fallback = option.fallback else { throw Failure("\(option.spec.usage) is required") }
            return fallback
        }
    }

    /// As it was given, for an option whose definition is out of the caller's reach. Nil if the default applies.
    package func text(ofOption name: String) -> String? { texts[name] }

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
