/// The one ATT exchange that gets a DP-3T identifier from an iPhone, which cannot put it in an advertisement.
enum IdentifierRead {
    enum Answer: Equatable {
        case identifier([UInt8])
        /// The peer has no such characteristic, or will not show it.
        case refusal
        /// A request or notification of the peer's own.
        case unrelated
    }

    static let channel: UInt16 = 4
    static let timeLimit = Duration.seconds(5)

    private static let characteristic: [UInt8] = [
        0x8C, 0x84, 0x94, 0xE3, 0xBA, 0xB5, 0x18, 0x48, 0x40, 0xA0, 0x1B, 0x06, 0x99, 0x1C, 0x00, 0x01,
    ]

    /// Read By Type over every handle, which needs no discovery first.
    static let request = PacketWriter().byte(0x08).uint16(1).uint16(0xFFFF).bytes(characteristic.reversed()).packet

    static func answer(in packet: ArraySlice<UInt8>) throws(Malformed) -> Answer {
        var reader = PacketReader(packet)
        switch try reader.byte() {
        case 0x01:
            return .refusal
        case 0x09:
            let length = BeaconKind.dp3t.payloadLength
            guard try reader.byte() == 2 + length else { throw Malformed() }
            try reader.skip(2)
            return .identifier(Array(try reader.bytes(length)))
        default:
            return .unrelated
        }
    }
}
