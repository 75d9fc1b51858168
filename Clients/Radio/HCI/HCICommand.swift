/// A command to a controller. Those here are the same for legacy and extended controllers.
struct HCICommand: Equatable {
    let opcode: UInt16
    let parameters: [UInt8]

    init(_ opcode: UInt16, _ parameters: PacketWriter = PacketWriter()) {
        self.opcode = opcode
        self.parameters = parameters.packet
    }

    /// In H4 framing.
    var packet: [UInt8] { PacketWriter().byte(1).uint16(opcode).byte(parameters.count).bytes(parameters).packet }

    static let reset = HCICommand(0x0C03)
    static let readVersion = HCICommand(0x1001)
    static let readLEFeatures = HCICommand(0x2003)
    static let readLegacyTransmitPower = HCICommand(0x2007)
    static let cancelConnecting = HCICommand(0x200E)

    /// Disconnections, hardware errors and LE events.
    static let setEventMask = HCICommand(0x0C01, PacketWriter().uint32(1 << 4 | 1 << 15).uint32(1 << 29))

    /// Connections and reports, in their legacy and extended forms, and the end of an advertising set.
    static let setLEEventMask = HCICommand(
        0x2001, PacketWriter().uint32(0b11 | 1 << 9 | 1 << 12 | 1 << 17 as UInt32).uint32(0))

    /// For scanning and connecting, and on a legacy controller for advertising too.
    static func setRandomAddress(_ address: DeviceAddress) -> HCICommand {
        HCICommand(0x2005, PacketWriter().bytes(address.bytes))
    }

    static func disconnect(_ handle: UInt16) -> HCICommand {
        let userEndedConnection = 0x13
        return HCICommand(0x0406, PacketWriter().uint16(handle).byte(userEndedConnection))
    }
}
