import CercaBase
import Glibc

/// A TCP connection to a loopback port, for sending what no HTTP client would.
package final class RawConnection: Sendable {
    private let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

    package init(port: UInt16) throws {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        let result = withUnsafePointer(to: address) {
            connect(descriptor, UnsafeRawPointer($0).assumingMemoryBound(to: sockaddr.self), 16)
        }
        guard result == 0 else { throw Failure("cannot connect", errno: errno) }
    }

    deinit {
        close(descriptor)
    }

    /// False once the server has closed the connection.
    @discardableResult
    package func send(_ bytes: some Sequence<UInt8>) -> Bool {
        let bytes = Array(bytes)
        return Glibc.send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count
    }

    package func finishSending() {
        shutdown(descriptor, Int32(SHUT_WR))
    }

    /// Everything that arrives until the server closes the connection.
    package func readToEnd() async throws -> String {
        var received: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        try await waitUntil {
            let count = recv(descriptor, &chunk, chunk.count, Int32(MSG_DONTWAIT))
            if count < 0 { return errno != EAGAIN }
            received += chunk.prefix(count)
            return count == 0
        }
        return received.text
    }
}
