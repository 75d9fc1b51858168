import CercaBase
import CercaCommands

extension Service {
    /// The service's whole command line. `cerca-exposure …` and `cerca exposure …` differ only in `name`.
    package static func command(named name: String) -> Command {
        let common = [AccountCommands(for: [self]).group, migrate, doctor] + BackupCommands(for: [self]).all
        return Command(name, summary, subcommands: [serve] + commands + common)
    }

    /// The service on its store, for an operator command. It can run beside a serving process.
    package static func open(_ invocation: Invocation) async throws -> Self {
        try await Self(Host.context(for: self, invocation: invocation), invocation: invocation)
    }

    private static var serve: Command {
        Command("serve", "Serve until SIGTERM.", options: Host.options + options) { invocation in
            try await Host([self], invocation: invocation).serve { serving in
                try invocation.finish(serving, text: serving.text)
            }
        }
    }

    private static var migrate: Command {
        Command("migrate", "Bring the store up to this version.", options: StoreLocation.options) { invocation in
            let location = try StoreLocation(invocation)
            try await location.database(AccountsService.name).migrate(AccountsService.migrations)
            let applied = try await location.database(name).migrate(migrations)
            try invocation.finish(
                ["applied": applied, "version": migrations.count],
                text: "Applied \(applied.counting("migration")); \(location.describe(name)) is up to date.")
        }
    }

    private static var doctor: Command { Doctor.command(for: [self]) }
}
