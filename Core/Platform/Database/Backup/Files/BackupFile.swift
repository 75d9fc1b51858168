import CercaBase
import Glibc

/// Backups on disk.
package enum BackupFile {
    private static let suffix = ".backup"
    private static let partialSuffix = ".backup-partial"

    /// Makes a file that only its owner can read, and gives its size. It has its name only once it is whole and on disk.
    package static func write(
        to path: String, manifest: Archive.Manifest, stores: (ArchiveWriter) async throws -> Void
    ) async throws -> Int {
        try requireReplaceable(path)
        let partial = "\(File.split(path).folder)/.\(RandomSource.secure.bytes(8).hex)\(partialSuffix)"
        let descriptor = try? OpenFile(partial, flags: O_WRONLY | O_CREAT | O_EXCL, purpose: "write")
        guard let file = descriptor else { throw Failure("cannot write \(path)", errno: errno) }
        defer { unlink(partial) }
        let writer = try ArchiveWriter(to: file, manifest: manifest)
        try await stores(writer)
        try writer.end()
        try file.flush()
        try File.move(partial, to: path)
        return lseek(file.descriptor, 0, SEEK_CUR)
    }

    /// Such as `cerca-20260301T031500Z.backup`.
    package static func name(series: String, time: Instant) -> String {
        "\(series)-\(Instant(seconds: time.seconds).description.filter { $0 != "-" && $0 != ":" })\(suffix)"
    }

    /// Removes the series' backups that are older than `keep`, and gives their names.
    package static func prune(_ folder: String, series: String, keeping keep: Duration, at now: Instant) throws
        -> [String]
    {
        let oldest = name(series: series, time: now - keep)
        let old = try File.names(in: folder).filter { shape(of: $0) == shape(of: oldest) && $0 < oldest }
        for name in old { try File.remove("\(folder)/\(name)") }
        return old
    }

    /// Removes what a backup that was killed left behind. One that still runs keeps writing, and so is not as old.
    package static func removeAbandoned(in folder: String, at now: Instant) throws {
        for name in try File.names(in: folder) where name.hasPrefix(".") && name.hasSuffix(partialSuffix) {
            let path = "\(folder)/\(name)"
            if File.modificationTime(of: path) ?? now < now - .hours(12) { try File.remove(path) }
        }
    }

    private static func shape(of name: String) -> [Character] {
        name.map { ("0"..."9").contains($0) ? "0" : $0 }
    }

    /// A slip of the hand must not put a backup in the place of a store.
    private static func requireReplaceable(_ path: String) throws {
        var status = stat()
        guard lstat(path, &status) == 0 else { return }
        let isRegular = status.st_mode & S_IFMT == S_IFREG
        guard isRegular, try status.st_size == 0 || OpenFile(reading: path).read(Archive.magic.count) == Archive.magic
        else { throw Failure("\(path) exists and is not a backup; give another name, or a folder") }
    }
}
