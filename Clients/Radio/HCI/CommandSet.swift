import CercaBase

/// The two generations of LE commands. A controller that has had one refuses the other until it is reset.
enum CommandSet {
    case legacy
    case extended

    private static let randomAddress = 1
    private static let allChannels = 0b111
    private static let oneMegabit = 1
    private static let setHandle = 0
    private static let noPeer = [UInt8](repeating: 0, count: 7)

    /// From the answer to `readLEFeatures`.
    init(features: ArraySlice<UInt8>) {
        self = (features.dropFirst().first ?? 0) & 0x10 == 0 ? .legacy : .extended
    }

    /// Neither connectable nor scannable, in the old packet format that every phone hears.
    func setAdvertisingParameters(_ settings: RadioSettings) -> HCICommand {
        let slots = settings.intervalSlots
        switch self {
        case .legacy:
            let timing = PacketWriter().uint16(slots).uint16(slots).byte(0x03)
            return HCICommand(0x2006, timing.byte(Self.randomAddress).bytes(Self.noPeer).byte(Self.allChannels).byte(0))
        case .extended:
            let timing = PacketWriter().byte(Self.setHandle).uint16(0x0010).uint24(slots).uint24(slots)
            let addresses = timing.byte(Self.allChannels).byte(Self.randomAddress).bytes(Self.noPeer).byte(0)
            let signal = addresses.byte(settings.requestedPower).byte(Self.oneMegabit).byte(0).byte(Self.oneMegabit)
            return HCICommand(0x2036, signal.byte(0).flag(false))
        }
    }

    func setAdvertisingAddress(_ address: DeviceAddress) -> HCICommand {
        switch self {
        case .legacy: .setRandomAddress(address)
        case .extended: HCICommand(0x2035, PacketWriter().byte(Self.setHandle).bytes(address.bytes))
        }
    }

    func setAdvertisingData(_ data: [UInt8]) -> HCICommand {
        switch self {
        case .legacy:
            let padding = [UInt8](repeating: 0, count: max(31 - data.count, 0))
            return HCICommand(0x2008, PacketWriter().byte(data.count).bytes(data + padding))
        case .extended:
            let whole = PacketWriter().byte(Self.setHandle).byte(0x03).byte(0x01)
            return HCICommand(0x2037, whole.byte(data.count).bytes(data))
        }
    }

    /// An extended controller stops by itself after the lease, which the same command renews. A legacy one cannot.
    func startAdvertising(lease: Duration) -> HCICommand {
        // Zero would mean for ever.
        let hundredths = (lease.wholeMilliseconds / 10).clamped(to: 1...0xFFFF)
        return switch self {
        case .legacy: HCICommand(0x200A, PacketWriter().flag(true))
        case .extended:
            HCICommand(0x2039, PacketWriter().flag(true).byte(1).byte(Self.setHandle).uint16(hundredths).byte(0))
        }
    }

    var stopAdvertising: HCICommand {
        switch self {
        case .legacy: HCICommand(0x200A, PacketWriter().flag(false))
        case .extended: HCICommand(0x2039, PacketWriter().flag(false).byte(0))
        }
    }

    /// Listens all the time, changing channel every 60 ms.
    func setScanParameters(isActive: Bool) -> HCICommand {
        let scan = PacketWriter().flag(isActive).uint16(96).uint16(96)
        return switch self {
        case .legacy: HCICommand(0x200B, scan.byte(Self.randomAddress).byte(0))
        case .extended:
            HCICommand(0x2041, PacketWriter().byte(Self.randomAddress).byte(0).byte(Self.oneMegabit).bytes(scan.packet))
        }
    }

    /// Duplicates are wanted, since each is another reading of the signal.
    func setScanning(_ isOn: Bool) -> HCICommand {
        let switches = PacketWriter().flag(isOn).flag(false)
        return switch self {
        case .legacy: HCICommand(0x200C, switches)
        case .extended: HCICommand(0x2042, switches.uint16(0).uint16(0))
        }
    }

    /// With an interval of 30 to 50 ms and a supervision timeout of 2 s.
    func connect(to peer: DeviceAddress) -> HCICommand {
        let scan = PacketWriter().uint16(96).uint16(96)
        let target = PacketWriter().flag(peer.isRandom).bytes(peer.bytes).packet
        let link = PacketWriter().uint16(24).uint16(40).uint16(0).uint16(200).uint16(0).uint16(0).packet
        switch self {
        case .legacy:
            return HCICommand(0x200D, scan.byte(0).bytes(target).byte(Self.randomAddress).bytes(link))
        case .extended:
            let ends = PacketWriter().byte(0).byte(Self.randomAddress).bytes(target)
            return HCICommand(0x2043, ends.byte(Self.oneMegabit).bytes(scan.packet + link))
        }
    }
}
