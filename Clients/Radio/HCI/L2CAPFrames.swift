/// Puts ATT packets into a connection's data packets, and takes them out again.
struct L2CAPFrames {
    /// Above the 23 bytes that a peer may send without agreeing on more.
    private static let lengthLimit = 64

    private var partial: [UInt8]?

    /// In H4 framing. The request fits the 27 bytes that every controller takes.
    static func packet(_ request: [UInt8], handle: UInt16) -> [UInt8] {
        let frame = PacketWriter().uint16(request.count).uint16(IdentifierRead.channel).bytes(request).packet
        return PacketWriter().byte(2).uint16(handle).uint16(frame.count).bytes(frame).packet
    }

    /// Gives an ATT packet once it is whole.
    mutating func add(_ bytes: ArraySlice<UInt8>, isContinuation: Bool) throws(Malformed) -> ArraySlice<UInt8>? {
        guard let start = isContinuation ? partial : [] else { throw Malformed() }
        partial = nil
        let frame = start + bytes
        var reader = PacketReader(frame)
        guard let length = try? reader.uint16(), let channel = try? reader.uint16() else {
            partial = frame
            return nil
        }
        guard length <= Self.lengthLimit, reader.rest.count <= length else { throw Malformed() }
        guard reader.rest.count == length else {
            partial = frame
            return nil
        }
        return channel == IdentifierRead.channel ? reader.rest : nil
    }
}
