import CercaBase
import Glibc

extension LoadSocket {
    /// Waits until the event stream that was asked for has begun.
    func awaitReady() throws {
        let head = try skip(past: "\r\n").text.trimmed
        guard head.hasPrefix("HTTP/1.1 200") else { throw Failure("a stream was refused with \(head)") }
        try skip(past: "event: ready")
    }

    /// Reads until the text has come, and gives all up to its end.
    @discardableResult
    func skip(past text: String) throws -> ArraySlice<UInt8> {
        let mark = Array(text.utf8)
        var searched = 0
        while true {
            if let end = received[searched...].find(mark)?.upperBound {
                defer { received = Array(received[end...]) }
                return received[..<end]
            }
            searched = max(0, received.count - mark.count)
            _ = try Self.ready(among: [self])
            try receive()
        }
    }

    /// What the kernel holds at both ends of the connection, unsent or unread.
    var bytesInKernel: Int {
        get throws {
            let ends = try Set([port { getsockname($0, $1, $2) }, port { getpeername($0, $1, $2) }])
            var total = 0
            for line in try File.read("/proc/net/tcp", limit: 1 << 28).split(separator: UInt8(ascii: "\n")) {
                // Its number, both addresses, its state and both queues, in hexadecimal with a colon in each pair.
                let fields = line.split(separator: UInt8(ascii: " "), maxSplits: 5).prefix(5).map { field in
                    field.split(separator: UInt8(ascii: ":")).compactMap { Int($0.text, radix: 16) }
                }
                guard fields.count == 5, Set(fields[1...2].compactMap(\.last)) == ends else { continue }
                total += fields[4].reduce(0, +)
            }
            guard total > 0 else { throw Failure("the kernel does not say what it holds for a connection") }
            return total
        }
    }

    private func port(from name: (Int32, UnsafeMutablePointer<sockaddr>?, UnsafeMutablePointer<socklen_t>?) -> Int32)
        throws -> Int
    {
        var (address, size) = (sockaddr_in(), socklen_t(MemoryLayout<sockaddr_in>.size))
        let status = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { name(descriptor, $0, &size) }
        }
        guard status == 0 else { throw Failure("cannot name a connection", errno: errno) }
        return Int(UInt16(bigEndian: address.sin_port))
    }
}
