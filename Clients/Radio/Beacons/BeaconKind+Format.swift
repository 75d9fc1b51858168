import CercaBase

extension BeaconKind {
    /// The 16-bit service UUID, in the order of the air.
    var service: [UInt8] {
        switch self {
        case .dp3t: [0x68, 0xFD]
        case .gaen: [0x6F, 0xFD]
        }
    }

    var payloadLength: Int {
        switch self {
        case .dp3t: 16
        case .gaen: 20
        }
    }
}

extension Broadcast {
    var isWellFormed: Bool { payload.count == kind.payloadLength }

    /// At most 31 bytes. GAEN has no room for the power, and carries it inside the payload.
    func advertisingData(transmitPower: Int8?) -> [UInt8] {
        var fields: [(type: AdvertisingData.Field, value: [UInt8])] = [(.flags, [0x1A])]
        if kind == .dp3t, let transmitPower { fields.append((.transmitPower, [UInt8(bitPattern: transmitPower)])) }
        fields += [(.allServices, kind.service), (.serviceData, kind.service + payload)]
        return fields.flatMap { [UInt8(clamping: $0.value.count + 1), $0.type.rawValue] + $0.value }
    }
}

extension RadioSettings {
    /// In units of 0.625 ms, within what every controller takes for a non-connectable advertisement.
    var intervalSlots: Int64 { advertisingInterval.wholeMilliseconds.clamped(to: 100...10_240) * 8 / 5 }

    var requestedPower: Int8 { transmitPower.clamped(to: Int8.levels) }
}

extension Int8 {
    /// What a controller may report as a power or a signal strength, in dBm.
    static let levels: ClosedRange<Int8> = -127...20
    /// What it reports when it does not know.
    static let unknownLevel: Int8 = 127

    var asLevel: Int8? { Self.levels.contains(self) ? self : nil }
}
