import CercaBackup
import CercaBase
import CercaCommands

extension BackupCommands {
    private static let replace = Option(switch: "replace", "Delete the stores that are in the way.")
    private static let dryRun = Option(
        switch: "dry-run", "Restore into a draft, report, and delete the draft. The services can keep running.")
    private static let stoppedAt = Option(
        "stopped-at", ValueKind("TIME", rule: "a time such as 2026-03-01T09:30:00-06:00") { Instant(iso8601: $0) },
        "When the last of the lost services had surely stopped. Default: now.")

    var restore: Command {
        let own = [Self.replace.spec, Self.dryRun.spec, Self.stoppedAt.spec, Self.stores.spec]
        return Command(
            "restore", "Bring back the stores and secrets of a backup, on either database.",
            details: """
                Stop the services first. Nothing changes until the whole file has been read and checked. Codes, \
                sign-ins and password links end, since they may have been used or revoked after the backup.
                """,
            options: own + types.flatMap { $0.restoreOptions } + StoreLocation.options, operands: .one("FILE")
        ) { invocation in
            let path = invocation.operands[0]
            let archive = try ArchiveReader(path: path)
            let restore = try Restore(
                archive: archive, types: chosen(by: invocation, among: archive.stores, in: path),
                invocation: invocation, clock: clock, stoppedAt: invocation[Self.stoppedAt],
                replaces: invocation[Self.replace], isDryRun: invocation[Self.dryRun])
            let report = try await restore.run()
            try invocation.finish(report, text: report.text)
        }
    }
}
