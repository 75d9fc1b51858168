import CercaBase
import CercaLibMicroHTTPD
import Glibc

extension UnixAddress {
    /// A listening socket at the path that only this user can open. It takes the place of one left behind.
    static func listen(at path: String) throws(Failure) -> Int32 {
        unlink(path)
        let listener = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue), 0)
        // The file is born with the socket's mode, so there is no moment at which others could connect.
        guard listener >= 0, fchmod(listener, 0o600) == 0,
            UnixAddress(path).withSocketAddress({ bind(listener, $0, $1) }) == 0, Glibc.listen(listener, SOMAXCONN) == 0
        else {
            defer { close(listener) }
            throw Failure("cannot listen on \(path)", errno: errno)
        }
        return listener
    }
}
