import CercaBackup
import CercaBase
import CercaCommands
import CercaServiceHost
import CercaStorage

extension ExposureService {
    package static let offlineSecrets = ["root-key.pem"]
    package static let restoreOptions = ExposureSettings.restoreOptions

    package static func resume(
        after restoration: Restoration, _ context: ServiceContext, invocation: Invocation
    ) async throws -> [Restoration.Note] {
        let settings = try ExposureSettings(invocation)
        var (sources, notes): ([any PublishedSource], [Restoration.Note]) = ([], [])
        if let path = settings.publishedFolder {
            // A mistyped folder would cost every batch in the real one.
            guard File.isFolder(path) else {
                throw Failure("the published folder \(path) is missing; bring it back, or make it empty if it is lost")
            }
            let folder = PublishedFolder(path: path)
            _ = try folder.files()
            sources.append(folder)
        }
        sources += restoration.replaced.map { [StoredFiles(database: $0)] } ?? []
        let service = try await ExposureService(context, settings: settings)
        notes += try await context.database.write { try Recovery.expireCredentials(at: context.clock.now, in: $0) }
        let recovery = try await Recovery(restoration, from: sources, keys: service.keys, context: context)
        notes += recovery.notes
        notes += try await recovery.recover(service.batches)
        notes += try await recovery.recover(service.exports)
        return notes
    }
}
