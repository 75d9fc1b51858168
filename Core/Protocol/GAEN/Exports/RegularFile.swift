import CercaBase
import Glibc

/// A file on disk that is open for reading at any offset.
final class RegularFile {
    let size: Int
    private let path: String
    private let descriptor: Int32

    init(path: String) throws(Failure) {
        // Asked before opening, which for a pipe would wait for its writer or take its data.
        var status = stat()
        guard stat(path, &status) == 0 else { throw Failure("cannot read \(path)", errno: errno) }
        guard status.st_mode & S_IFMT == S_IFREG else { throw Failure("cannot read \(path): it is not a regular file") }
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        self.path = path
        self.descriptor = descriptor
        size = Int(status.st_size)
    }

    deinit {
        close(descriptor)
    }

    func read(at offset: Int, count: Int) throws(Failure) -> [UInt8] {
        var piece = [UInt8](repeating: 0, count: count)
        let filled = pread(descriptor, &piece, count, off_t(offset))
        guard filled >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        piece.removeLast(count - filled)
        return piece
    }
}
