import CercaBackup
import CercaBase

/// What `restore` tells the operator.
struct RestoreReport: Encodable {
    struct Window: Encodable {
        let from: Instant
        let to: Instant
    }

    private let dryRun: Bool
    private let stores: [StoreSummary]
    /// Stores of the backup that were not asked for, or are another program's.
    private let skipped: [String]
    private let lostWrites: Window
    /// By store, and then by `Restoration.Note.key`.
    private var counts: [String: [String: Int]] = [:]
    private var notes: [String] = []
    var secretsSetAside: [String] = []

    init(isDryRun: Bool, stores: [StoreSummary], skipped: [String], lostUntil end: Instant) {
        dryRun = isDryRun
        self.stores = stores
        self.skipped = skipped
        let start = stores.map(\.takenAt).min() ?? end
        lostWrites = Window(from: start, to: max(start, end))
    }

    mutating func add(_ new: [Restoration.Note], of store: String) {
        for note in new { counts[store, default: [:]][note.key] = note.count }
        notes += new.filter { $0.count > 0 }.map { "\(store): \($0.text)" }
    }

    var text: String {
        let minutes = Int((lostWrites.to - lostWrites.from).wholeSeconds + 59) / 60
        let (from, to) = (Instant(seconds: lostWrites.from.seconds), Instant(seconds: lostWrites.to.seconds))
        var lines = [dryRun ? "The backup is sound. Nothing was changed; restoring it would give:" : "Restored:"]
        lines.append(BackupCommands.table(of: stores))
        if !skipped.isEmpty { lines.append("Left out: \(skipped.joined(separator: ", "))") }
        lines += notes.map(\.printable) + secretsSetAside.map { "Another secret was in the way, and is now \($0)" }
        lines.append("Writes from \(from) to \(to) (\(minutes / 60) h \(minutes % 60) min) are lost.")
        lines.append("Repeat what was revoked or erased then: roles, passwords, API keys, devices, people's data.")
        return lines.joined(separator: "\n")
    }
}
