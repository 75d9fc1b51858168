import CercaBase
import CercaSQLiteDriver
import CercaStorage
import Glibc

/// A folder with a file for each store.
package struct SQLitePlace: StorePlace {
    private static let companions = ["-wal", "-shm", "-journal"]

    private let folder: String

    package init(folder: String) {
        self.folder = folder
    }

    package func existing(_ name: String) async throws -> Database? {
        guard File.exists(describe(name)) else { return nil }
        let database = try Database.sqlite(path: describe(name))
        return try await database.read { try Table.names(in: $0).isEmpty } ? nil : database
    }

    /// With a write-ahead log, every connection holds a shared lock on these bytes for as long as it is open.
    package func isInUse(_ name: String) throws -> Bool {
        guard File.exists(describe(name)) else { return false }
        let file = try OpenFile(reading: describe(name))
        var lock = flock(l_type: Int16(F_WRLCK), l_whence: Int16(SEEK_SET), l_start: 1 << 30, l_len: 512, l_pid: 0)
        guard fcntl(file.descriptor, F_GETLK, &lock) == 0 else {
            throw Failure("cannot tell whether \(file.name) is in use", errno: errno)
        }
        return lock.l_type != F_UNLCK
    }

    /// It has no write-ahead log, so the one file is the whole store.
    package func newDraft(of name: String) throws -> Database {
        try discardDraft(of: name)
        return try .sqlite(path: draft(name), journal: .rollback)
    }

    package func promoteDrafts(of names: [String]) throws {
        // The old log must be gone for good first, or a crash could leave it to be replayed into the new file.
        for name in names {
            for suffix in Self.companions { try File.remove(describe(name) + suffix) }
        }
        try OpenFile(reading: folder).flush()
        for name in names { try File.move(draft(name), to: describe(name)) }
    }

    package func discardDraft(of name: String) throws {
        for suffix in [""] + Self.companions { try File.remove(draft(name) + suffix) }
    }

    package func describe(_ name: String) -> String { "\(folder)/\(name).sqlite" }

    private func draft(_ name: String) -> String { "\(folder)/\(name).draft" }
}
