import CercaBase
import Glibc

/// One pass over a file or a pipe.
final class FileChunks {
    private let path: String
    private let descriptor: Int32

    init(path: String) throws(Failure) {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        self.path = path
        self.descriptor = descriptor
    }

    deinit {
        close(descriptor)
    }

    /// Nil at the end.
    func next() throws(Failure) -> [UInt8]? {
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        var count = read(descriptor, &chunk, chunk.count)
        while count < 0, errno == EINTR { count = read(descriptor, &chunk, chunk.count) }
        guard count >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        chunk.removeLast(chunk.count - count)
        return chunk.isEmpty ? nil : chunk
    }
}
