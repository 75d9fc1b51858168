extension Invocation {
    /// For a program that opens a service in its own process. Nothing is read from the environment.
    package init(_ flags: [String], taking options: [OptionSpec]) throws {
        let command = Command("serve", "", options: options) { _ in }
        try self.init(
            Arguments(flags[...], for: command), of: command, in: command, environment: [:], console: Console())
    }
}
