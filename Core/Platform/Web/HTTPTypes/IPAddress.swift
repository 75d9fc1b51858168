import CercaBase
import Glibc

/// An IPv4 or IPv6 address. IPv4 is held in its mapped form, so both spellings of one address are equal.
package struct IPAddress: Hashable, Sendable, LosslessStringConvertible {
    private static let mappedPrefix = [UInt8](repeating: 0, count: 10) + [255, 255]

    package static let loopback = IPAddress(version4: [127, 0, 0, 1])

    /// Always 16 bytes.
    package let bytes: [UInt8]

    private init(version4: [UInt8]) {
        bytes = Self.mappedPrefix + version4
    }

    /// From 4 or 16 bytes in network order.
    package init?(bytes: [UInt8]) {
        guard bytes.count == 4 || bytes.count == 16 else { return nil }
        self.bytes = bytes.count == 4 ? Self.mappedPrefix + bytes : bytes
    }

    package init?(_ text: String) {
        let isVersion6 = text.contains(":")
        var bytes = [UInt8](repeating: 0, count: isVersion6 ? 16 : 4)
        // C would stop reading at a NUL.
        guard !text.utf8.contains(0), inet_pton(isVersion6 ? AF_INET6 : AF_INET, text, &bytes) == 1 else { return nil }
        self.init(bytes: bytes)
    }

    package var isVersion4: Bool { bytes.starts(with: Self.mappedPrefix) }

    package var isLoopback: Bool {
        isVersion4 ? bytes[12] == 127 : bytes.last == 1 && bytes.dropLast().allSatisfy { $0 == 0 }
    }

    /// What one subscriber holds: an IPv4 address, or an IPv6 /64.
    package var subscriber: [UInt8] { isVersion4 ? bytes : Array(bytes.prefix(8)) }

    package var description: String {
        var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        let raw = isVersion4 ? Array(bytes.suffix(4)) : bytes
        inet_ntop(isVersion4 ? AF_INET : AF_INET6, raw, &text, socklen_t(INET6_ADDRSTRLEN))
        return text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }.text
    }
}

/// A range of addresses, written as `10.0.0.0/8`, `fd00::/8` or one bare address.
package struct IPNetwork: Sendable {
    private let base: IPAddress
    private let prefixLength: Int

    package init?(_ text: String) {
        let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
        let width: UInt8 = text.contains(":") ? 128 : 32
        guard let base = IPAddress(String(parts[0])), let length = parts.count == 2 ? UInt8(parts[1]) : width,
            length <= width
        else { return nil }
        self.base = base
        prefixLength = Int(length + (128 - width))
    }

    package func contains(_ address: IPAddress) -> Bool {
        let difference = zip(base.bytes, address.bytes).reduce(UInt128(0)) { $0 << 8 | UInt128($1.0 ^ $1.1) }
        return difference.leadingZeroBitCount >= prefixLength
    }
}
