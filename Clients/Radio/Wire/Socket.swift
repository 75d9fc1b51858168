import CercaBase
import CercaLibBluetooth
import Glibc

/// A failed system call.
struct SystemError: Error {
    let code: Int32

    init(_ code: Int32 = errno) {
        self.code = code
    }

    func problem(_ action: String) -> RadioProblem {
        switch code {
        case EAFNOSUPPORT, EPROTONOSUPPORT: .noBluetooth
        case ENODEV, ENOENT, ECONNREFUSED, ECONNRESET, EPIPE, EBADFD: .noAdapter
        case EPERM: .notPermitted
        case EBUSY, EUSERS, EADDRINUSE: .busy
        case ERFKILL: .blocked
        default: .failed(Failure(action, errno: code).description)
        }
    }
}

/// A socket that never blocks, and closes with this value.
final class Socket {
    let descriptor: Int32

    init(owning descriptor: Int32) {
        self.descriptor = descriptor
    }

    convenience init(family: Int32, type: __socket_type, protocol number: Int32 = 0) throws(SystemError) {
        let created = socket(family, Int32(type.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), number)
        guard created >= 0 else { throw SystemError() }
        self.init(owning: created)
    }

    convenience init(hciChannel channel: Int32, adapter: UInt16) throws(SystemError) {
        try self.init(family: AF_BLUETOOTH, type: SOCK_RAW, protocol: BTPROTO_HCI)
        try bind(
            to: sockaddr_hci(hci_family: sa_family_t(AF_BLUETOOTH), hci_dev: adapter, hci_channel: UInt16(channel)))
    }

    convenience init(connectedTo path: String) throws(SystemError) {
        try self.init(family: AF_UNIX, type: SOCK_STREAM)
        let address = UnixAddress(path)
        guard address.withSocketAddress({ Glibc.connect(descriptor, $0, $1) }) == 0 else { throw SystemError() }
    }

    /// Holds a name that no other process can take, and that the kernel frees if this one dies. Nothing can connect.
    convenience init(claiming name: String) throws(SystemError) {
        try self.init(family: AF_UNIX, type: SOCK_STREAM)
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: [0] + name.utf8.prefix(100)) }
        try bind(to: address)
    }

    deinit {
        close(descriptor)
    }

    func bind(to address: some BitwiseCopyable) throws(SystemError) {
        guard call(Glibc.bind, with: address) == 0 else { throw SystemError() }
    }

    /// The socket turns writable when the attempt has ended, either way.
    func startConnecting(to address: some BitwiseCopyable) throws(SystemError) {
        guard call(Glibc.connect, with: address) == 0 || errno == EINPROGRESS else { throw SystemError() }
    }

    func setOption(level: Int32, name: Int32, to value: some BitwiseCopyable) throws(SystemError) {
        let result = withUnsafeBytes(of: value) {
            setsockopt(descriptor, level, name, $0.baseAddress, socklen_t($0.count))
        }
        guard result == 0 else { throw SystemError() }
    }

    func send(_ packet: [UInt8]) throws(SystemError) {
        let sent = Glibc.send(descriptor, packet, packet.count, Int32(MSG_NOSIGNAL))
        // The management socket gives zero for a command that it refuses outright, and still answers it.
        guard sent == packet.count || sent == 0 else { throw sent < 0 ? SystemError() : SystemError(ENOBUFS) }
    }

    /// Nil when nothing is waiting.
    func receive() throws(SystemError) -> [UInt8]? {
        var code = EPIPE
        let packet = [UInt8](unsafeUninitializedCapacity: 4096) { buffer, count in
            let received = recv(descriptor, buffer.baseAddress, 4096, 0)
            if received < 0 { code = errno }
            count = max(received, 0)
        }
        guard packet.isEmpty else { return packet }
        guard code == EAGAIN || code == EINTR else { throw SystemError(code) }
        return nil
    }

    var readable: pollfd { pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0) }
    var writable: pollfd { pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0) }

    private func call(
        _ function: (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32, with address: some BitwiseCopyable
    ) -> Int32 {
        withUnsafeBytes(of: address) {
            function(descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
        }
    }
}

extension pollfd {
    /// Whether it became ready within that time.
    func wait(for limit: Duration) -> Bool {
        var watched = self
        return poll(&watched, 1, Int32(clamping: max(limit.wholeMilliseconds, 0))) > 0
    }
}
