import CercaBase
import Glibc

/// Keeps a second daemon off a folder for as long as this value, or its process, lives.
final class FolderLock {
    private let descriptor: Int32

    init(_ folder: String) throws(Failure) {
        try File.createPrivateFolder(folder)
        descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot open \(folder)", errno: errno) }
        guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else { throw Failure("another cercad is serving \(folder)") }
    }

    deinit {
        close(descriptor)
    }
}
