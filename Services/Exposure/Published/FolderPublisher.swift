import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaJobs
import CercaServiceHost
import CercaStorage

/// Keeps a published folder equal to what the service serves.
///
/// A restore recovers from that folder, so a file in it is never written over, and is removed only for its age.
struct FolderPublisher: Sendable {
    private let folder: PublishedFolder
    private let batches: Batches
    private let exports: Exports
    private let publicity: Publicity
    /// The files that this process has written, or has compared with the store's.
    private let checked = Locked<Set<PublishedFile>>([])

    init(path: String, batches: Batches, exports: Exports, publicity: Publicity) {
        folder = PublishedFolder(path: path)
        self.batches = batches
        self.exports = exports
        self.publicity = publicity
    }

    var job: Job { Job("exposure-published-folder", every: .seconds(5), run: run) }

    private var context: ServiceContext { batches.context }

    private func run() async throws {
        try await requireOwnFolder()
        // A device takes a missing batch for one that is not yet released only during its first minute.
        try await batches.sealIfDue()
        try await exports.exportIfDue()
        try await context.database.read { try context.requireSoundClock(in: $0) }
        let now = context.clock.now
        // First, since it marks the folder as this store's, and lists the keys that sign the rest.
        try await updateAuthority(at: now)
        let served = try await StoredFiles(database: context.database).files().filter {
            times(servedLike: $0, at: now).contains($0.time)
        }
        let present = Set(try folder.files())
        let differing = try await add(served, beside: present)
        let index = served.filter { $0.isExport && checked.current.contains($0) }.map(\.path).sorted()
        try await update(PublishedFolder.indexPath, to: Array(index.joined(separator: "\n").utf8))
        for file in present where file.time < times(servedLike: file, at: now).lowerBound { try folder.remove(file) }
        try folder.removeTemporaryFiles(before: now - .hours(1))
        if let file = differing.first {
            throw Failure(
                "\(folder.path)/\(file.path) differs from the store's, as do \(differing.count - 1) more; "
                    + "remove such a file to have it written again")
        }
    }

    private func requireOwnFolder() async throws {
        guard let document = try await folder.authority() else { return }
        let ring = try await publicity.keys.refresh()
        guard document.rootKey == ring.root else {
            throw Failure("\(folder.path) holds another store's files; restore that store, or empty the folder")
        }
        let list = try? JWT(document.keyList).claims(SigningKeyList.self, verifiedBy: ring.root)
        if let list, list.revision > ring.list.revision {
            throw Failure("\(folder.path) lists later signing keys than the store; restore with --published-folder")
        }
    }

    private func times(servedLike file: PublishedFile, at now: Instant) -> ClosedRange<Instant> {
        let releases = batches.served(at: now)
        return file.isExport ? exports.served(at: now) : releases.lowerBound.instant...releases.upperBound.instant
    }

    /// Gives those that are there with other contents.
    private func add(_ files: [PublishedFile], beside present: Set<PublishedFile>) async throws -> [PublishedFile] {
        let known = checked.withLock { checked in
            checked = checked.intersection(present).intersection(files)
            return checked
        }
        var differing: [PublishedFile] = []
        for file in files where !known.contains(file) && !Task.isCancelled {
            guard let contents = try await StoredFiles(database: context.database).contents(of: file) else { continue }
            let written = try await folder.contents(of: file)
            if written == nil { try await folder.write(contents, as: file.path, time: file.time) }
            if written == nil || written == contents {
                checked.withLock { _ = $0.insert(file) }
            } else {
                differing.append(file)
            }
        }
        // A service that is stopping must not write an index of only the files that it got to.
        try Task.checkCancellation()
        return differing
    }

    private func update(_ name: String, to contents: [UInt8]) async throws {
        if try await folder.read(name) != contents { try await folder.write(contents, as: name) }
    }

    /// No two signatures are alike, so the first replica to sign these contents stores its document for the rest.
    private func updateAuthority(at now: Instant) async throws {
        let ring = try await publicity.keys.refresh()
        let configuration = try await publicity.configuration(at: now)
        let digest = SHA256.hash(try JSON.encode(configuration) + ring.signedList.utf8)
        let lookUp: SQL = "SELECT body FROM authority_documents WHERE digest = \(digest)"
        let stored = try await context.database.read { try $0.values(lookUp, as: [UInt8].self).first }
        if let stored, try await folder.read(PublishedFolder.authorityPath) == stored { return }
        let own = try JSON.encode(publicity.document(of: configuration, signedBy: ring))
        let body: [UInt8] = try await context.database.write { transaction in
            try transaction.execute("DELETE FROM authority_documents WHERE made_at < \(now - .days(3))")
            try transaction.execute(
                "INSERT INTO authority_documents VALUES (\(digest), \(now.day), \(own)) ON CONFLICT DO NOTHING")
            return try transaction.value(lookUp)
        }
        try await update(PublishedFolder.authorityPath, to: body)
    }
}
