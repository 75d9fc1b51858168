import CercaBase
import Glibc

/// A file, a pipe or a folder that stays open until `close`, or until the last reference to it goes.
final class OpenFile: Sendable {
    let name: String
    private let handle: Locked<Int32>

    init(_ path: String, flags: Int32, purpose: String) throws(Failure) {
        let descriptor = open(path, flags | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw Failure("cannot \(purpose) \(path)", errno: errno) }
        (name, handle) = (path, Locked(descriptor))
    }

    convenience init(reading path: String) throws(Failure) {
        try self.init(path, flags: O_RDONLY, purpose: "read")
    }

    private init(descriptor: Int32, name: String) {
        (self.name, handle) = (name, Locked(descriptor))
    }

    deinit {
        close()
    }

    /// Writing fails, with no signal, once the other end is closed.
    static func pipe(named name: String) throws(Failure) -> (reading: OpenFile, writing: OpenFile) {
        var ends: [Int32] = [0, 0]
        guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
            throw Failure("cannot make a pipe", errno: errno)
        }
        signal(SIGPIPE, SIG_IGN)
        return (OpenFile(descriptor: ends[0], name: name), OpenFile(descriptor: ends[1], name: name))
    }

    var descriptor: Int32 { handle.current }

    /// Fewer than `count` bytes only at the end. Memory grows with what is there, not with what is asked for.
    func read(_ count: Int) throws(Failure) -> [UInt8] {
        var bytes: [UInt8] = []
        var piece = [UInt8](repeating: 0, count: min(count, 1 << 18))
        while bytes.count < count {
            let got = Glibc.read(descriptor, &piece, min(piece.count, count - bytes.count))
            if got == 0 { break }
            if got < 0, errno == EINTR { continue }
            guard got > 0 else { throw Failure("cannot read \(name)", errno: errno) }
            bytes += piece.prefix(got)
        }
        return bytes
    }

    func write(_ bytes: [UInt8]) throws(Failure) {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { throw Failure("cannot write \(name)", errno: errno) }
            rest.removeFirst(count)
        }
    }

    func flush() throws(Failure) {
        guard fsync(descriptor) == 0 else { throw Failure("cannot write \(name)", errno: errno) }
    }

    func close() {
        handle.withLock { descriptor in
            if descriptor >= 0 { Glibc.close(descriptor) }
            descriptor = -1
        }
    }
}

extension File {
    /// Renames a file, over any other, and returns once a crash cannot undo that.
    package static func move(_ path: String, to destination: String) throws(Failure) {
        guard rename(path, destination) == 0 else { throw Failure("cannot write \(destination)", errno: errno) }
        try OpenFile(reading: split(destination).folder).flush()
    }

    /// One that is not there is no failure.
    package static func remove(_ path: String) throws(Failure) {
        guard unlink(path) == 0 || errno == ENOENT else { throw Failure("cannot remove \(path)", errno: errno) }
    }

    package static func removeEmptyFolder(_ path: String) {
        rmdir(path)
    }

    package static func isFolder(_ path: String) -> Bool {
        exists(path + "/.")
    }

    /// The names in a folder, sorted. One that is not there has none.
    package static func names(in folder: String) throws(Failure) -> [String] {
        guard let stream = opendir(folder) else {
            guard errno == ENOENT else { throw Failure("cannot read the folder \(folder)", errno: errno) }
            return []
        }
        defer { closedir(stream) }
        var names: [String] = []
        while let entry = readdir(stream) {
            let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            names.append(String(cString: start.assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    package static func modificationTime(of path: String) -> Instant? {
        var status = stat()
        return stat(path, &status) == 0 ? Instant(seconds: Int64(status.st_mtim.tv_sec)) : nil
    }

    static func split(_ path: String) -> (folder: String, name: String) {
        guard let slash = path.lastIndex(of: "/") else { return (".", path) }
        return (String(path[...slash]), String(path[slash...].dropFirst()))
    }
}
