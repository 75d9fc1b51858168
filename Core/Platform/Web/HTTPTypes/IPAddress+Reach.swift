import Glibc

extension IPAddress {
    private static let reserved = [
        "0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",
        "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24",
        "224.0.0.0/3", "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
    ].compactMap(IPNetwork.init)
    private static let globalVersion6 = IPNetwork("2000::/3")
    private static let translatedVersion4 = IPNetwork("64:ff9b::/96")

    /// Nil for a family other than IPv4 and IPv6.
    package init?(socketAddress address: UnsafePointer<sockaddr>) {
        let raw = UnsafeRawPointer(address)
        switch Int32(address.pointee.sa_family) {
        case AF_INET:
            self.init(bytes: withUnsafeBytes(of: raw.loadUnaligned(as: sockaddr_in.self).sin_addr, Array.init))
        case AF_INET6:
            self.init(bytes: withUnsafeBytes(of: raw.loadUnaligned(as: sockaddr_in6.self).sin6_addr, Array.init))
        default: return nil
        }
    }

    /// It is a host on the internet: not this machine, a private network, a tunnel into one, or a reserved range.
    package var isPublic: Bool {
        if Self.translatedVersion4?.contains(self) == true {
            return IPAddress(bytes: Array(bytes.suffix(4)))?.isPublic == true
        }
        guard isVersion4 || Self.globalVersion6?.contains(self) == true else { return false }
        return !Self.reserved.contains { $0.contains(self) }
    }
}
