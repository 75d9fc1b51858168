import CercaBase
import Glibc

/// Keeps services out of a data folder while its stores are being replaced or moved, and after that was cut short.
package struct DataFolder: Sendable {
    /// Lasts until `release`, or until the process ends.
    package struct Claim {
        fileprivate let file: OpenFile

        package func release() {
            flock(file.descriptor, LOCK_UN)
        }
    }

    package let path: String

    package init(_ path: String) {
        self.path = path
    }

    /// True from the moment that a restore changes anything until it has changed everything.
    package var isHalfRestored: Bool { File.exists(mark) }

    /// Throws unless its stores may be opened.
    package func requireSettled() throws(Failure) {
        if let folder = try? OpenFile(reading: path) {
            let isClaimed = flock(folder.descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK
            Claim(file: folder).release()
            if isClaimed { throw Failure("restore or migrate-store is at work in \(path); wait for it to end") }
        }
        guard !isHalfRestored else {
            throw Failure("a restore into \(path) was cut short; run it again with --replace")
        }
    }

    /// Keeps out every other restore and move, rehearsals included.
    package func claimDrafts() throws(Failure) -> Claim {
        try File.createPrivateFolder(path)
        let file = try OpenFile(path + "/.restore-lock", flags: O_RDWR | O_CREAT, purpose: "write")
        guard flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 else {
            throw Failure("another restore or migrate-store is at work in \(path)")
        }
        return Claim(file: file)
    }

    /// Makes `requireSettled` fail. It waits only for the instant in which that looks.
    package func claimStores() throws(Failure) -> Claim {
        let folder = try OpenFile(reading: path)
        flock(folder.descriptor, LOCK_EX)
        return Claim(file: folder)
    }

    package func setHalfRestored(_ isHalfRestored: Bool) throws(Failure) {
        if isHalfRestored { return try File.createPrivate([], at: mark) }
        try File.remove(mark)
        try OpenFile(reading: path).flush()
    }

    private var mark: String { path + "/restore-unfinished" }
}
