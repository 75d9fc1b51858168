import CercaBackup
import CercaBase
import CercaCommands
import CercaStorage

extension BackupCommands {
    private struct Output: Encodable {
        let file: String
        let bytes: Int
        let stores: [StoreSummary]
        /// Secrets that are kept offline, and so are not in the file.
        let absentSecrets: [String]
        let removed: [String]
    }

    private static let output = Option(
        required: "output", .text("FILE|DIR"), "The file to write, or a folder in which to name one by the time.")
    private static let keep = Option(
        "keep", .duration(.hours(1) ... .days(3650)), "Then remove the folder's backups that are older than this.")

    var backup: Command {
        Command(
            "backup", "Write the stores and their secrets to one file.",
            details: "The services can keep running. The file is not encrypted, and only its owner can read it.",
            options: [Self.output.spec, Self.keep.spec, Self.stores.spec] + StoreLocation.options
        ) { invocation in
            let output = try await backUp(invocation)
            for name in output.absentSecrets { invocation.note("note: \(name) is kept elsewhere, so it is left out") }
            let lines = ["Wrote \(output.file), \(output.bytes.counting("byte")):", Self.table(of: output.stores)]
            try invocation.finish(
                output, text: (lines + output.removed.map { "Removed \($0)" }).joined(separator: "\n"))
        }
    }

    private func backUp(_ invocation: Invocation) async throws -> Output {
        let (location, output, keep) = try (StoreLocation(invocation), invocation[Self.output], invocation[Self.keep])
        let folder = output.hasSuffix("/") ? String(output.dropLast()) : File.isFolder(output) ? output : nil
        guard folder != nil || keep == nil else {
            throw Failure("--keep needs --output to be a folder; end its name with / to have it made")
        }
        try DataFolder(location.dataFolder).requireSettled()
        var (databases, place): ([String: Database], any StorePlace) = ([:], location.place)
        for type in types { databases[type.name] = try await place.existing(type.name) }
        let chosen = try chosen(
            by: invocation, among: Array(databases.keys), in: location.url == nil ? location.dataFolder : "the database"
        )
        // A backup of some stores is a series of its own, so that it never causes a whole one to be removed.
        let isWhole = try invocation[Self.stores] == nil && types.count > 2
        let series = (["cerca"] + (isWhole ? [] : chosen.map { $0.name })).joined(separator: "-")
        let now = clock.now
        if let folder {
            try File.createPrivateFolder(output)
            try BackupFile.removeAbandoned(in: folder, at: now)
        }
        let path = folder.map { "\($0)/\(BackupFile.name(series: series, time: now))" } ?? output
        var (stores, absent): ([StoreSummary], [String]) = ([], [])
        let manifest = Archive.Manifest(programVersion: cercaVersion, stores: chosen.map { $0.name })
        let bytes = try await BackupFile.write(to: path, manifest: manifest) { writer in
            for type in chosen {
                guard let database = databases[type.name] else { continue }
                stores.append(try await writer.add(type.name, from: database, clock: clock))
                let secrets = Secrets(folder: location.secretsFolder, service: type.name, database: database)
                let files = try await secrets.files(mayLack: type.offlineSecrets)
                try writer.endStore(secrets: files.present)
                absent += files.absent
            }
        }
        let removed = try keep.map { try BackupFile.prune(output, series: series, keeping: $0, at: now) }
        return Output(file: path, bytes: bytes, stores: stores, absentSecrets: absent, removed: removed ?? [])
    }
}

extension Secrets {
    /// The files that the store depends on. It throws if one does not fit, since the backup could not be served.
    fileprivate func files(mayLack offline: [String]) async throws -> (present: [String: [UInt8]], absent: [String]) {
        let names = try await database.read { try $0.values("SELECT name FROM secret_fingerprints", as: String.self) }
        var (present, absent): ([String: [UInt8]], [String]) = ([:], [])
        for name in names {
            let path = "\(folder)/\(service)-\(name)"
            if offline.contains(name), !File.exists(path) {
                absent.append("\(service)-\(name)")
                continue
            }
            let stem = String(name.dropLast(4))
            if name.hasSuffix(".pem") { _ = try await signingKey(stem) } else { _ = try await bytes(stem) }
            present[name] = try File.read(path, limit: 1 << 16)
        }
        return (present, absent)
    }
}
