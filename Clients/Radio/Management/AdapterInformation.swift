struct AdapterSettings: OptionSet, Equatable {
    let rawValue: UInt32

    static let powered = AdapterSettings(rawValue: 1 << 0)
    static let connectable = AdapterSettings(rawValue: 1 << 1)
    static let discoverable = AdapterSettings(rawValue: 1 << 3)
    static let lowEnergy = AdapterSettings(rawValue: 1 << 9)
    /// The kernel's own advertisement, which overrides every instance.
    static let advertising = AdapterSettings(rawValue: 1 << 10)
    static let privacy = AdapterSettings(rawValue: 1 << 13)

    var isUsable: Bool { contains([.powered, .lowEnergy]) }
}

/// The answer to `readInformation`.
struct AdapterInformation {
    let address: [UInt8]
    let supported: AdapterSettings
    let settings: AdapterSettings

    init(_ values: ArraySlice<UInt8>) throws(Malformed) {
        var reader = PacketReader(values)
        address = Array(try reader.bytes(6))
        try reader.skip(3)
        supported = AdapterSettings(rawValue: try reader.uint32())
        settings = AdapterSettings(rawValue: try reader.uint32())
    }
}

/// The answer to `readAdvertisingFeatures`.
struct AdvertisingFeatures {
    let isLegacy: Bool
    let canStatePower: Bool
    let highestInstance: UInt8
    /// The kernel leaves out any whose number is above their count.
    let instances: Set<UInt8>

    init(_ values: ArraySlice<UInt8>) throws(Malformed) {
        var reader = PacketReader(values)
        let flags = try reader.uint32()
        let secondaryChannel: UInt32 = 1 << 7
        isLegacy = flags & secondaryChannel == 0
        canStatePower = flags & 1 << 4 != 0
        try reader.skip(2)
        highestInstance = try reader.byte()
        let count = try reader.byte()
        instances = Set(try reader.bytes(count))
        // To remove instance zero is to remove everybody's.
        guard highestInstance > 0 else { throw Malformed() }
    }
}
