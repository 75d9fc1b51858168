/// A packet was cut short, or made no sense.
struct Malformed: Error {}

/// Takes little-endian fields from the front of a packet.
struct PacketReader {
    private(set) var rest: ArraySlice<UInt8>

    init(_ packet: ArraySlice<UInt8>) {
        rest = packet
    }

    init(_ packet: [UInt8]) {
        rest = packet[...]
    }

    mutating func bytes(_ count: some BinaryInteger) throws(Malformed) -> ArraySlice<UInt8> {
        guard let count = Int(exactly: count), (0...rest.count).contains(count) else { throw Malformed() }
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count)
    }

    mutating func skip(_ count: Int) throws(Malformed) {
        _ = try bytes(count)
    }

    mutating func byte() throws(Malformed) -> UInt8 {
        guard let byte = rest.popFirst() else { throw Malformed() }
        return byte
    }

    mutating func int8() throws(Malformed) -> Int8 {
        Int8(bitPattern: try byte())
    }

    mutating func uint16() throws(Malformed) -> UInt16 {
        try UInt16(byte()) | UInt16(byte()) << 8
    }

    mutating func uint32() throws(Malformed) -> UInt32 {
        try UInt32(uint16()) | UInt32(uint16()) << 16
    }

    func end() throws(Malformed) {
        guard rest.isEmpty else { throw Malformed() }
    }
}
