import CercaBase
import CercaHTTPTypes
import CercaLibMicroHTTPD
import Glibc

/// Where a server listens: `127.0.0.1:8080`, `localhost:8080` or `[::1]:8080`. Port 0 takes any free port.
package struct ListenAddress: Hashable, Sendable, LosslessStringConvertible {
    package let host: IPAddress
    package let port: UInt16

    package init?(_ text: String) {
        guard let colon = text.lastIndex(of: ":"), let port = UInt16(text[colon...].dropFirst()) else { return nil }
        let name = text[..<colon].filter { $0 != "[" && $0 != "]" }
        guard let host = IPAddress(name == "localhost" ? "127.0.0.1" : String(name)) else { return nil }
        self.init(host: host, port: port)
    }

    private init(host: IPAddress, port: UInt16) {
        self.host = host
        self.port = port
    }

    package static func loopback(port: UInt16 = 0) -> ListenAddress { ListenAddress(host: .loopback, port: port) }

    package var description: String { host.isVersion4 ? "\(host):\(port)" : "[\(host)]:\(port)" }

    /// A listening socket, and the address that it really has.
    func listen() throws(Failure) -> (socket: Int32, address: ListenAddress) {
        var hints = addrinfo()
        hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var list: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host.description, String(port), &hints, &list) == 0, var target = list?.pointee else {
            throw Failure("cannot listen on \(self)")
        }
        defer { freeaddrinfo(list) }
        let flags = Int32(SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
        let listener = socket(target.ai_family, target.ai_socktype | flags, 0)
        var on: Int32 = 1
        guard listener >= 0, setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, 4) == 0,
            bind(listener, target.ai_addr, target.ai_addrlen) == 0, Glibc.listen(listener, SOMAXCONN) == 0,
            getsockname(listener, target.ai_addr, &target.ai_addrlen) == 0, let bound = ListenAddress(target.ai_addr)
        else {
            defer { close(listener) }
            throw Failure("cannot listen on \(self)", errno: errno)
        }
        return (listener, bound)
    }

    init?(_ address: UnsafePointer<sockaddr>) {
        guard let host = IPAddress(socketAddress: address) else { return nil }
        let raw = UnsafeRawPointer(address)
        // Both families keep the port in the same place.
        self.init(host: host, port: UInt16(bigEndian: raw.loadUnaligned(as: sockaddr_in.self).sin_port))
    }
}
