import CercaBase
import Glibc

/// A TCP connection to a loopback port, for sending what no HTTP client would.
package final class RawConnection: Sendable {
    private let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    private let received = Locked<[UInt8]>([])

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
        try await waitUntil { !readWhatArrived() }
        return received.current.text
    }

    /// Waits until `text` has arrived. `readToEnd` still gives everything.
    package func wait(for text: String) async throws {
        try await waitUntil {
            _ = readWhatArrived()
            return received.current.text.contains(text)
        }
    }

    /// False once the server has closed the connection.
    private func readWhatArrived() -> Bool {
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        while true {
            let count = recv(descriptor, &chunk, chunk.count, Int32(MSG_DONTWAIT))
            guard count > 0 else { return count < 0 && errno == EAGAIN }
            received.withLock { $0 += chunk.prefix(count) }
        }
    }
}
