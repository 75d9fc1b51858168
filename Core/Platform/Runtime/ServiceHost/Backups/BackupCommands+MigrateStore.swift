import CercaBackup
import CercaBase
import CercaCommands

extension BackupCommands {
    private static let target = Option(
        "to", .text("URL"), "The PostgreSQL database, as for --database-url. Default: that setting.")

    var migrateStore: Command {
        Command(
            "migrate-store", "Copy the SQLite stores into PostgreSQL.",
            details: """
                Stop the services first. Every table is read back and compared, and PostgreSQL gets all of the stores \
                or none. The SQLite files and the secrets stay as they are.
                """,
            options: [Self.target.spec, Self.stores.spec] + StoreLocation.options
        ) { invocation in
            let location = try StoreLocation(invocation)
            guard let url = try invocation[Self.target] ?? location.url else {
                throw UsageError("--to URL is required")
            }
            let stores = try await move(from: DataFolder(location.dataFolder), to: PostgresPlace(url: url), invocation)
            let text = """
                Copied into PostgreSQL, and checked:
                \(Self.table(of: stores))
                Set CERCA_DATABASE_URL and start the services. Once they work, delete the SQLite files in \
                \(location.dataFolder), whose personal data no longer expires. Keep the secrets.
                """
            try invocation.finish(["stores": stores], text: text)
        }
    }

    private func move(
        from folder: DataFolder, to target: PostgresPlace, _ invocation: Invocation
    ) async throws -> [StoreSummary] {
        try folder.requireSettled()
        let source = SQLitePlace(folder: folder.path)
        let present = types.map { $0.name }.filter { File.exists(source.describe($0)) }
        let chosen = try chosen(by: invocation, among: present, in: folder.path)
        let names = chosen.map { $0.name }
        let claims = try [folder.claimDrafts(), folder.claimStores()]
        defer { for claim in claims { claim.release() } }
        try await source.requireIdle(names)
        try await target.requireIdle(names)
        // One that has served may have spent codes and published batches, which only a restore takes care of.
        try await target.requireEmpty(names, advice: "give an empty database, or use `backup` and `restore --replace`")
        return try await target.withDrafts(of: names) {
            var stores: [StoreSummary] = []
            for type in chosen {
                guard let database = try await source.existing(type.name) else { continue }
                let draft = try await target.newDraft(of: type.name)
                stores.append(try await database.copy(type.name, to: draft, migrations: type.migrations, clock: clock))
            }
            try await target.promoteDrafts(of: stores.map(\.name))
            return stores
        }
    }
}
