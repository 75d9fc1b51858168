import CercaBackup
import CercaBase
import CercaExposureAPI
import CercaStorage
import FoundationEssentials
import GAEN

/// A folder that a static web server can serve as the service's base URL.
struct PublishedFolder: PublishedSource {
    static let indexPath = "exports/index.txt"
    static let authorityPath = "v1/authority"

    let path: String

    func files() throws -> [PublishedFile] {
        try PublishedFile.folders.flatMap { folder in
            try File.names(in: "\(path)/\(folder)").compactMap { PublishedFile(path: "\(folder)/\($0)") }
        }
    }

    func contents(of file: PublishedFile) async throws -> [UInt8]? {
        try await read(file.path)
    }

    func keyList() async throws -> SignedKeyList? {
        try await authority().map { SignedKeyList(text: $0.keyList, endorsements: $0.endorsements) }
    }

    func authority() async throws -> AuthorityDocument? {
        try await read(Self.authorityPath).flatMap { try? JSON.decode(AuthorityDocument.self, from: $0) }
    }

    /// A new store would sign empty batches for the periods that this folder has published.
    func requireStore(_ database: Database) async throws {
        guard File.exists("\(path)/\(Self.authorityPath)"), try await StoredFiles(database: database).keyList() == nil
        else { return }
        throw Failure("\(path) holds published files, and the store is new; restore its backup, or empty the folder")
    }

    func read(_ name: String) async throws -> [UInt8]? {
        let file = "\(path)/\(name)"
        guard File.exists(file) else { return nil }
        return try await onOwnThread { Result { try File.read(file, limit: ExportFile.byteLimit) } }.get().get()
    }

    /// A reader finds the old file or the new, whole. Web servers make their ETag from `time`, so that every replica's
    /// folder gives the same one.
    func write(_ contents: [UInt8], as name: String, time: Instant? = nil) async throws {
        let file = "\(path)/\(name)"
        let write: @Sendable () throws -> Void = {
            let folder = URL(filePath: file).deletingLastPathComponent().path
            if !File.exists(folder) {
                // If this fails, writing does too, and says why in fewer words.
                try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
            }
            try File.write(contents, to: file)
            guard let time else { return }
            let date = Date(timeIntervalSince1970: Double(time.seconds))
            try FileManager.default.setAttributes([.modificationDate: date], ofItemAtPath: file)
        }
        try await onOwnThread { Result { try write() } }.get().get()
    }

    func remove(_ file: PublishedFile) throws {
        try File.remove("\(path)/\(file.path)")
    }

    /// What a process that was killed while writing left behind.
    func removeTemporaryFiles(before time: Instant) throws {
        for folder in (["v1"] + PublishedFile.folders).map({ "\(path)/\($0)" }) {
            for name in try File.names(in: folder) where name.hasPrefix(".") && name.hasSuffix(".tmp") {
                let file = "\(folder)/\(name)"
                if File.modificationTime(of: file) ?? time < time { try File.remove(file) }
            }
        }
    }
}
