import CercaBase

/// A Bluetooth LE address.
struct DeviceAddress: Hashable {
    /// Six bytes, lowest first.
    let bytes: [UInt8]
    let isRandom: Bool

    /// One that nobody can tie to this device: its two highest bits are clear, and the rest are not all alike.
    static func nonResolvable(from random: RandomSource) -> DeviceAddress {
        let number = random.integer(in: 1...(1 << 46) - 2)
        return DeviceAddress(bytes: [UInt8](bigEndian: number, count: 6).reversed(), isRandom: true)
    }
}

extension RandomSource {
    /// The kernel's generator, which spares this library a dependency on OpenSSL.
    static let system = RandomSource { UInt64.random(in: .min ... .max) }
}
