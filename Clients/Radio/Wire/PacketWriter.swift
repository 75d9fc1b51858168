import CercaBase

/// Joins little-endian fields into a packet.
struct PacketWriter {
    private(set) var packet: [UInt8] = []

    func bytes(_ bytes: [UInt8]) -> PacketWriter { PacketWriter(packet: packet + bytes) }
    func byte(_ value: some BinaryInteger) -> PacketWriter { number(value, width: 1) }
    func flag(_ value: Bool) -> PacketWriter { byte(value ? 1 : 0) }
    func uint16(_ value: some BinaryInteger) -> PacketWriter { number(value, width: 2) }
    func uint24(_ value: some BinaryInteger) -> PacketWriter { number(value, width: 3) }
    func uint32(_ value: some BinaryInteger) -> PacketWriter { number(value, width: 4) }

    private func number(_ value: some BinaryInteger, width: Int) -> PacketWriter {
        bytes([UInt8](bigEndian: value, count: width).reversed())
    }
}

extension BinaryInteger {
    /// As the Bluetooth specification writes opcodes and statuses, such as `0x200a`.
    var hexCode: String { "0x" + [UInt8](bigEndian: self, count: bitWidth / 8).hex }
}
