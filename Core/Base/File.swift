import FoundationEssentials
import Glibc

/// Whole-file reads and crash-safe writes.
package enum File {
    package static func exists(_ path: String) -> Bool {
        // Not access(), which ignores the capability that an installed command has from sudo.
        var status = stat()
        return stat(path, &status) == 0
    }

    /// Reads a file or a pipe, refusing one that is larger than `limit` bytes.
    package static func read(_ path: String, limit: Int) throws(Failure) -> [UInt8] {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure("cannot read \(path)", errno: errno) }
        defer { close(descriptor) }
        var contents: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        while contents.count <= limit {
            let count = Glibc.read(descriptor, &chunk, chunk.count)
            if count == 0 { return contents }
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { throw Failure("cannot read \(path)", errno: errno) }
            contents += chunk.prefix(count)
        }
        throw Failure("\(path) is larger than the limit of \(limit.grouped) bytes")
    }

    /// Replaces the file in one step: a reader or a crash finds either the old contents or the new.
    /// A link, a pipe or a device is written through instead.
    package static func write(_ contents: [UInt8], to path: String) throws(Failure) {
        var status = stat()
        guard lstat(path, &status) == 0, status.st_mode & S_IFMT != S_IFREG else {
            return try publish(contents, as: path, mode: 0o666) { rename($0, path) == 0 }
        }
        let descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw Failure("cannot write \(path)", errno: errno) }
        defer { close(descriptor) }
        try writeAll(contents, to: descriptor, named: path)
    }

    /// Makes a file that only its owner can read, unless it exists. Of several racing creators, one wins whole.
    package static func createPrivate(_ contents: [UInt8], at path: String) throws(Failure) {
        try publish(contents, as: path, mode: 0o600) { link($0, path) == 0 || errno == EEXIST }
    }

    /// Makes a folder, and any missing parents, that only its owner can enter.
    package static func createPrivateFolder(_ path: String) throws(Failure) {
        var status = stat()
        if stat(path, &status) == 0 {
            guard status.st_mode & S_IFMT == S_IFDIR else { throw Failure("\(path) is a file, not a folder") }
            return
        }
        if parent(of: path) != path { try createPrivateFolder(parent(of: path)) }
        guard mkdir(path, 0o700) == 0 || errno == EEXIST else {
            throw Failure("cannot create the folder \(path)", errno: errno)
        }
    }

    /// Whether anyone but the owner has access to the file.
    package static func isShared(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & 0o077 != 0
    }

    private static func publish(
        _ contents: [UInt8], as path: String, mode: mode_t, place: (String) -> Bool
    ) throws(Failure) {
        let temporary = "\(parent(of: path))/.\(UUID()).tmp"
        let descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
        guard descriptor >= 0 else { throw Failure("cannot write \(path)", errno: errno) }
        defer {
            close(descriptor)
            unlink(temporary)
        }
        try writeAll(contents, to: descriptor, named: path)
        guard fsync(descriptor) == 0, place(temporary) else { throw Failure("cannot write \(path)", errno: errno) }
        let folder = open(parent(of: path), O_RDONLY | O_CLOEXEC)
        guard folder >= 0 else { return }
        fsync(folder)
        close(folder)
    }

    static func writeAll(_ contents: [UInt8], to descriptor: Int32, named name: String) throws(Failure) {
        var rest = contents[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            if count < 0, errno == EINTR { continue }
            guard count > 0 else { throw Failure("cannot write \(name)", errno: errno) }
            rest.removeFirst(count)
        }
    }

    private static func parent(of path: String) -> String {
        let parents = path.split(separator: "/").dropLast().joined(separator: "/")
        return path.hasPrefix("/") ? "/" + parents : parents.isEmpty ? "." : parents
    }
}
