import CercaDaemonAPI
import Glibc

/// Keeps a second daemon off a folder for as long as this value, or its process, lives.
final class FolderLock: Sendable {
    private let folder: String
    private let descriptor: Int32

    init(_ folder: String) throws(Failure) {
        self.folder = folder
        try File.createPrivateFolder(folder)
        descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot open \(folder)", errno: errno) }
        guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else { throw Failure("another cercad is serving \(folder)") }
    }

    /// Whether the path still leads to the folder that was locked, and that has its socket.
    var isInPlace: Bool {
        var (held, named) = (stat(), stat())
        return fstat(descriptor, &held) == 0 && stat(folder, &named) == 0 && held.st_ino == named.st_ino
            && File.exists(DaemonFolder.socket(in: folder))
    }

    deinit {
        close(descriptor)
    }
}
