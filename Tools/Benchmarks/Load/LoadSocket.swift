import CercaBase
import Glibc

/// One connection to a server on loopback, cheap enough to have thousands of on one thread.
final class LoadSocket {
    let descriptor: Int32
    /// What has come and has not been taken.
    var received: [UInt8] = []

    /// A small `receiveBuffer` makes a reader that stops reading fill up soon.
    init(port: UInt16, receiveBuffer: Int32? = nil) throws {
        descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        if var size = receiveBuffer { setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &size, 4) }
        var address = sockaddr_in()
        (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), port.bigEndian)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        let status = withUnsafePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                connect(descriptor, $0, socklen_t(MemoryLayout<sockaddr_in>.size))
            }
        }
        guard status == 0 else { throw Failure("cannot connect to the server", errno: errno) }
    }

    deinit {
        close(descriptor)
    }

    /// Lets this process have as many sockets as the system allows it.
    static func raiseLimit() {
        var limit = rlimit()
        getrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
        limit.rlim_cur = limit.rlim_max
        setrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
    }

    /// The places of those that have something to read. It gives up after a minute of silence.
    static func ready(among sockets: [LoadSocket]) throws -> [Int] {
        var watched = sockets.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
        guard poll(&watched, nfds_t(watched.count), 60_000) > 0 else {
            throw Failure("the server has stopped answering")
        }
        return watched.indices.filter { watched[$0].revents != 0 }
    }

    /// The bytes of a request. One with a body is a POST.
    static func request(_ target: String, headers: [String] = [], body: String? = nil) -> [UInt8] {
        let lines = ["\(body == nil ? "GET" : "POST") \(target) HTTP/1.1", "Host: 127.0.0.1"] + headers
        let length = body.map { ["Content-Length: \($0.utf8.count)"] } ?? []
        return Array(((lines + length + ["", body ?? ""]).joined(separator: "\r\n")).utf8)
    }

    func send(_ bytes: [UInt8]) throws {
        guard Glibc.send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count else {
            throw Failure("cannot send to the server", errno: errno)
        }
    }

    /// Adds to `received`, waiting if nothing has come.
    func receive() throws {
        try withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16 << 10) { buffer in
            let count = recv(descriptor, buffer.baseAddress, buffer.count, 0)
            guard count > 0 else { throw Failure("the server closed a connection") }
            received += buffer.prefix(count)
        }
    }

    /// Takes a reply out of `received`, once it is whole, and gives its status.
    func takeReply() -> Int? {
        guard let gap = received[...].find(Array("\r\n\r\n".utf8)) else { return nil }
        let length = received[..<gap.lowerBound].find(Array("Content-Length: ".utf8)).map {
            number(at: $0.upperBound)
        }
        let (status, end) = (number(at: min("HTTP/1.1 ".count, received.count)), gap.upperBound + (length ?? 0))
        guard received.count >= end else { return nil }
        received.removeFirst(end)
        return status
    }

    private func number(at start: Int) -> Int { Int(received[start...].prefix { (48...57).contains($0) }.text) ?? 0 }
}
