import CercaBase
import CercaZip
import Glibc

/// A file or a pipe that can be read more than once. A pipe is copied to a nameless file as it is read.
final class InputFile {
    let path: String
    /// Nil for a pipe.
    let size: Int?
    private let original: Int32
    private var copy: Int32?
    private var copied = 0
    private var isDrained = false
    private var isNameless = false

    init(path: String) throws(Failure) {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        var status = stat()
        self.path = path
        original = descriptor
        size = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG ? status.st_size : nil
        if size == nil { copy = try Self.makeNamelessFile() }
    }

    /// Bytes that came some other way, such as an upload. `name` is what messages call them.
    init(bytes: [UInt8], name: String) throws(Failure) {
        let descriptor = try Self.makeNamelessFile()
        path = name
        size = bytes.count
        original = descriptor
        isNameless = true
        guard write(descriptor, bytes, bytes.count) == bytes.count else {
            throw Failure("the temporary folder has no room for \(name); make some, or point TMPDIR elsewhere")
        }
    }

    deinit {
        close(original)
        if let copy { close(copy) }
    }

    /// The bytes from `offset` on, a chunk at most, or nil at the end.
    func chunk(at offset: Int) throws(Failure) -> [UInt8]? {
        try copyPipe(upTo: offset + ByteStream.chunkSize)
        return try readChunk { pread(copy ?? original, &$0, ByteStream.chunkSize, offset) }
    }

    func openAsZip() throws(Failure) -> ZipArchive {
        try copyPipe(upTo: .max)
        let nameless = isNameless ? original : copy
        return try ZipArchive(path: nameless.map { "/proc/self/fd/\($0)" } ?? path, name: path)
    }

    private func copyPipe(upTo end: Int) throws(Failure) {
        while let copy, !isDrained, copied < end {
            let chunk = try readChunk { read(original, &$0, ByteStream.chunkSize) } ?? []
            isDrained = chunk.isEmpty
            copied += chunk.count
            guard copied <= TableLimits.streamedBytes else {
                throw Failure("\(path) passes the limit of \(TableLimits.streamedBytes.grouped) bytes for a pipe")
            }
            guard write(copy, chunk, chunk.count) == chunk.count else {
                throw Failure("the temporary folder has no room for a copy of \(path); save it as a file first")
            }
        }
    }

    private func readChunk(with read: (inout [UInt8]) -> Int) throws(Failure) -> [UInt8]? {
        var chunk = [UInt8](repeating: 0, count: ByteStream.chunkSize)
        var count = read(&chunk)
        while count < 0, errno == EINTR { count = read(&chunk) }
        guard count >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        chunk.removeLast(chunk.count - count)
        return chunk.isEmpty ? nil : chunk
    }

    /// Its folder is removed at once, so that not even a crash leaves personal data behind.
    private static func makeNamelessFile() throws(Failure) -> Int32 {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let descriptor = open(folder.path("pipe"), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw Failure("cannot write in \(folder.path)", errno: errno) }
        return descriptor
    }
}
