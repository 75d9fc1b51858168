import CercaBackup
import CercaBase
import CercaCommands
import CercaStorage

/// One run of `restore`. Stores are filled, checked and made safe as drafts, and only then take the others' place.
struct Restore {
    let archive: ArchiveReader
    let types: [any Service.Type]
    let invocation: Invocation
    let clock: any WallClock
    let stoppedAt: Instant?
    let replaces: Bool
    let isDryRun: Bool

    private var names: [String] { types.map { $0.name } }

    func run() async throws -> RestoreReport {
        if let stoppedAt, stoppedAt > clock.now { throw Failure("--stopped-at is in the future; it is \(clock.now)") }
        let location = try StoreLocation(invocation)
        let (folder, place) = (DataFolder(location.dataFolder), location.place)
        let claims = try [folder.claimDrafts()] + (isDryRun ? [] : [folder.claimStores()])
        defer { for claim in claims { claim.release() } }
        if !isDryRun {
            try await place.requireIdle(names)
            if !replaces { try await place.requireEmpty(names) }
        }
        let began = clock.now
        let secrets = try SecretDrafts(location)
        defer { try? secrets.discard() }
        return try await place.withDrafts(of: names) {
            var report = try await prepare(in: place, secrets: secrets, at: began)
            guard !isDryRun else { return report }
            if !replaces, let name = try secrets.conflicts().first {
                throw Failure("\(location.secretsFolder) has another \(name); give --replace to set it aside")
            }
            try secrets.requireRoom()
            try await place.requireIdle(names, within: .seconds(30))
            if !replaces { try await place.requireEmpty(names) }
            try folder.setHalfRestored(true)
            report.secretsSetAside = try secrets.install(at: clock.now)
            try await place.promoteDrafts(of: names)
            try folder.setHalfRestored(false)
            return report
        }
    }

    private func prepare(
        in place: any StorePlace, secrets: SecretDrafts, at began: Instant
    ) async throws -> RestoreReport {
        var drafts: [(type: any Service.Type, database: Database, summary: StoreSummary)] = []
        for name in archive.stores {
            guard let type = types.first(where: { $0.name == name }) else {
                try archive.skipStore()
                continue
            }
            let database = try await place.newDraft(of: name)
            let loaded = try await archive.load(name, into: database, migrations: type.migrations) {
                Self.skippedIDs(from: $0, until: began)
            }
            try secrets.add(loaded.secrets, of: type)
            drafts.append((type, database, loaded.summary))
        }
        try archive.end()
        let end = try endOfLoss(after: drafts.map(\.summary.takenAt).max() ?? began, at: began)
        var report = RestoreReport(
            isDryRun: isDryRun, stores: drafts.map(\.summary), skipped: archive.stores.filter { !names.contains($0) },
            lostUntil: end)
        for (type, database, summary) in drafts {
            var context = try await ServiceContext(for: type, database: database, secretsFolder: secrets.folder)
            context.clock = clock
            let restoration = Restoration(
                takenAt: summary.takenAt, stoppedAt: end,
                skippedIDs: Self.skippedIDs(from: summary.takenAt, until: began),
                replaced: try? await place.existing(type.name))
            report.add(try await type.resume(after: restoration, context, invocation: invocation), of: type.name)
        }
        return report
    }

    /// Ids that were given after the backup live on in QR codes, links and clients, so none may be given again. The leap
    /// grows with time, to pass those that followed an earlier restore of the same backup.
    private static func skippedIDs(from takenAt: Instant, until now: Instant) -> Int64 {
        10_000_000 + max(0, now.milliseconds - takenAt.milliseconds)
    }

    private func endOfLoss(after takenAt: Instant, at began: Instant) throws -> Instant {
        // Periods are judged by this clock, so a slow one would let some be sealed twice.
        guard takenAt <= clock.now + .minutes(5) else {
            throw Failure(
                "the backup was taken at \(takenAt), and this machine's clock says \(clock.now); set it right")
        }
        return stoppedAt ?? max(began, takenAt)
    }
}
