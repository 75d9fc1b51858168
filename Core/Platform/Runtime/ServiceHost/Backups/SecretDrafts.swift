import CercaBackup
import CercaBase
import FoundationEssentials

/// A backup's secrets, in a folder of their own until its stores are ready.
struct SecretDrafts {
    let folder: String
    private let home: String

    init(_ location: StoreLocation) throws {
        folder = location.dataFolder + "/secrets.draft"
        home = location.secretsFolder
        try discard()
        try File.createPrivateFolder(folder)
    }

    /// One that the backup lacks, as it was offline then, is borrowed if it is at hand now: by a link, since it may
    /// have been kept off this disk on purpose.
    func add(_ secrets: [String: [UInt8]], of type: any Service.Type) throws {
        for (name, contents) in secrets { try File.createPrivate(contents, at: "\(folder)/\(type.name)-\(name)") }
        let absent = type.offlineSecrets.filter { secrets[$0] == nil }.map { "\(type.name)-\($0)" }
        for name in absent where File.exists("\(home)/\(name)") {
            let lent = URL(filePath: "\(home)/\(name)").absoluteURL.path
            try FileManager.default.createSymbolicLink(atPath: "\(folder)/\(name)", withDestinationPath: lent)
        }
    }

    /// The files that have other contents at home.
    func conflicts() throws -> [String] {
        try File.names(in: folder).filter { name in
            try File.exists("\(home)/\(name)")
                && Self.read("\(home)/\(name)").text.trimmed != Self.read("\(folder)/\(name)").text.trimmed
        }
    }

    /// Throws, before anything has changed, if `install` would be refused. Supplied secrets may be read-only.
    func requireRoom() throws {
        guard try !conflicts().isEmpty || File.names(in: folder).contains(where: { !File.exists("\(home)/\($0)") })
        else { return }
        try File.createPrivateFolder(home)
        try File.createPrivate([], at: home + "/.writable")
        try File.remove(home + "/.writable")
    }

    /// A secret that is in the way is renamed, since nothing could bring it back. Gives the new paths of those.
    func install(at now: Instant) throws -> [String] {
        let setAside = try conflicts().map { name in
            let path = "\(home)/\(name).replaced-\(now.milliseconds)"
            try File.move("\(home)/\(name)", to: path)
            return path
        }
        for name in try File.names(in: folder) where !File.exists("\(home)/\(name)") {
            try File.createPrivate(Self.read("\(folder)/\(name)"), at: "\(home)/\(name)")
        }
        return setAside
    }

    func discard() throws {
        for name in try File.names(in: folder) { try File.remove("\(folder)/\(name)") }
        File.removeEmptyFolder(folder)
    }

    private static func read(_ path: String) throws -> [UInt8] {
        try File.read(path, limit: 1 << 16)
    }
}
