import CercaBase
import FoundationEssentials
import Glibc

/// The version that every program reports.
package let cercaVersion = "0.1.0"

/// A command line of the wrong shape, as opposed to a wrong value or a failure.
package struct UsageError: Error {
    let message: String

    package init(_ message: String) {
        self.message = message
    }
}

extension Command {
    /// Runs the process's command line and exits: 0, 1 on failure or a bad value, 2 on misuse.
    package func main() async -> Never {
        exit(await run(Array(CommandLine.arguments.dropFirst()), environment: ProcessInfo.processInfo.environment))
    }

    package func run(_ arguments: [String], environment: [String: String], console: Console = Console()) async -> Int32
    {
        var (command, path, words) = (self, name, arguments[...])
        while let next = command.subcommands.first(where: { $0.name == words.first }) {
            (command, path, words) = (next, "\(path) \(next.name)", words.dropFirst())
        }
        do {
            let flags = words.prefix { $0 != "--" }
            if flags.contains("--help") || flags.contains("-h") || (command.action == nil && words == ["help"]) {
                try console.output(command.help(path: path))
            } else if flags.contains("--version") {
                try console.output(
                    flags.contains("--json") ? #"{"version":"\#(cercaVersion)"}"# : "\(name) \(cercaVersion)")
            } else if let action = command.action {
                let line = try Arguments(words, for: command)
                try await action(Invocation(line, of: command, in: self, environment: environment, console: console))
            } else if let word = words.first {
                throw UsageError(
                    "\(word.quoted) is not a command" + suggest(word, among: command.subcommands.map(\.name)))
            } else {
                console.message(command.help(path: path))
                return 2
            }
            return 0
        } catch let misuse as UsageError {
            console.message("\(path): \(misuse.message)\nSee \"\(path) --help\".")
            return 2
        } catch {
            console.message("\(path): \("\(error)".printable)")
            return 1
        }
    }
}

/// Where a command's results and its messages go.
package struct Console: Sendable {
    let output: @Sendable (String) throws -> Void
    let message: @Sendable (String) -> Void

    package init(
        output: @escaping @Sendable (String) throws -> Void = { try StandardStream.output.write($0 + "\n") },
        message: @escaping @Sendable (String) -> Void = { StandardStream.error.writeLine($0) }
    ) {
        self.output = output
        self.message = message
    }
}
