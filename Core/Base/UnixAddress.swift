import Glibc

/// A Unix socket's path, of any length.
///
/// The kernel takes 107 bytes. A longer path is reached through its folder's descriptor, which this value holds open.
package final class UnixAddress: Sendable {
    /// A path to the same place that the kernel takes, good for as long as this value lives.
    package let shortPath: String
    private let folder: Int32?

    package init(_ path: String) {
        guard path.utf8.count > 107, let slash = path.lastIndex(of: "/") else {
            (shortPath, folder) = (path, nil)
            return
        }
        let descriptor = open(String(path[...slash]), O_RDONLY | O_DIRECTORY | O_CLOEXEC)
        (shortPath, folder) = ("/proc/self/fd/\(descriptor)\(path[slash...])", descriptor < 0 ? nil : descriptor)
    }

    deinit {
        if let folder { close(folder) }
    }

    /// For `bind` or `connect`. It gives their result, and sets `errno` as they do.
    package func withSocketAddress(_ call: (UnsafePointer<sockaddr>, socklen_t) -> Int32) -> Int32 {
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        guard shortPath.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else {
            errno = ENAMETOOLONG
            return -1
        }
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: shortPath.utf8) }
        defer { withExtendedLifetime(self) {} }
        return withUnsafePointer(to: address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { call($0, socklen_t(MemoryLayout<sockaddr_un>.size)) }
        }
    }
}
