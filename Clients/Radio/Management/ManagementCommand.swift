import CercaBase

/// A command to the kernel's Bluetooth management interface. None of them changes an adapter's settings.
struct ManagementCommand: Equatable {
    static let noAdapter: UInt16 = 0xFFFF

    let opcode: UInt16
    let parameters: [UInt8]

    private init(_ opcode: UInt16, _ parameters: PacketWriter = PacketWriter()) {
        self.opcode = opcode
        self.parameters = parameters.packet
    }

    func packet(for adapter: UInt16) -> [UInt8] {
        PacketWriter().uint16(opcode).uint16(adapter).uint16(parameters.count).bytes(parameters).packet
    }

    static let readAdapters = ManagementCommand(0x0003)
    static let readInformation = ManagementCommand(0x0004)
    static let readAdvertisingFeatures = ManagementCommand(0x003D)

    private static let lowEnergyAddresses = 0b110
    static let startDiscovery = ManagementCommand(
        0x003A, PacketWriter().byte(lowEnergyAddresses).byte(Int8.unknownLevel).uint16(0))
    static let stopDiscovery = ManagementCommand(0x0024, PacketWriter().byte(lowEnergyAddresses))

    /// An advertising instance, which the kernel removes when the lease is over. It has no connectable flag.
    struct Instance {
        let number: UInt8
        let lease: Duration
        /// Whether the kernel should append the power, when only it knows what that is.
        let statesPower: Bool

        fileprivate var flags: UInt32 { statesPower ? 1 << 4 : 0 }
        /// Never zero, which would mean for ever.
        fileprivate var seconds: Int64 { ((lease.wholeMilliseconds + 999) / 1000).clamped(to: 1...60) }
    }

    /// On a legacy controller the kernel counts the lease down in turns, and forfeits one whenever it pauses.
    private static let turnSeconds = 2

    static func addParameters(_ instance: Instance, settings: RadioSettings) -> ManagementCommand {
        let durationTimeoutIntervalsAndPower: UInt32 = 0b1111 << 12
        let head = PacketWriter().byte(instance.number).uint32(instance.flags | durationTimeoutIntervalsAndPower)
        let timing = head.uint16(turnSeconds).uint16(instance.seconds)
        let intervals = timing.uint32(settings.intervalSlots).uint32(settings.intervalSlots)
        return ManagementCommand(0x0054, intervals.byte(settings.requestedPower))
    }

    static func addData(_ data: [UInt8], instance: UInt8) -> ManagementCommand {
        ManagementCommand(0x0055, PacketWriter().byte(instance).byte(data.count).byte(0).bytes(data))
    }

    /// The older command, in one step, which takes neither an interval nor a power.
    static func addAdvertising(_ instance: Instance, data: [UInt8]) -> ManagementCommand {
        let head = PacketWriter().byte(instance.number).uint32(instance.flags)
        let timing = head.uint16(turnSeconds).uint16(instance.seconds)
        return ManagementCommand(0x003E, timing.byte(data.count).byte(0).bytes(data))
    }

    static func removeAdvertising(instance: UInt8) -> ManagementCommand {
        ManagementCommand(0x003F, PacketWriter().byte(instance))
    }

    /// Some controllers apply the patterns themselves, so they must cover every sign of a DP-3T device.
    static func addMonitor(for kind: BeaconKind, includingApple: Bool) -> ManagementCommand {
        var patterns = [(AdvertisingData.Field.serviceData, kind.service)]
        if kind == .dp3t {
            patterns += [(.allServices, kind.service), (.someServices, kind.service)]
            if includingApple { patterns.append((.manufacturerData, AdvertisingData.appleCompany)) }
        }
        let parameters = patterns.reduce(PacketWriter().byte(patterns.count)) { writer, pattern in
            let padding = [UInt8](repeating: 0, count: 31 - pattern.1.count)
            return writer.byte(pattern.0.rawValue).byte(0).byte(pattern.1.count).bytes(pattern.1 + padding)
        }
        return ManagementCommand(0x0052, parameters)
    }

    static func removeMonitor(_ handle: UInt16) -> ManagementCommand {
        ManagementCommand(0x0053, PacketWriter().uint16(handle))
    }
}
