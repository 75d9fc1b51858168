/// One packet from a controller, without its framing.
enum H4Packet: Equatable {
    case event(code: UInt8, parameters: ArraySlice<UInt8>)
    case data(handle: UInt16, isContinuation: Bool, bytes: ArraySlice<UInt8>)
    /// Audio, which nothing here asks for.
    case other
}

/// Cuts a controller's byte stream into packets, each of which starts with a byte for its type.
struct H4Framer {
    /// Far above any LE data packet. A greater length means that the stream has lost its place.
    static let dataLimit = 1024

    private var pending: ArraySlice<UInt8> = []

    var isEmpty: Bool { pending.isEmpty }

    mutating func append(_ bytes: [UInt8]) {
        pending = (Array(pending) + bytes)[...]
    }

    /// Nil until a whole packet has come. After an error, nothing tells where the next one starts.
    mutating func next() throws(Malformed) -> H4Packet? {
        var reader = PacketReader(pending)
        guard let type = try? reader.byte() else { return nil }
        guard (2...5).contains(type) else { throw Malformed() }
        guard let subject = try? type == 4 ? UInt16(reader.byte()) : reader.uint16(),
            let length = try? type == 3 || type == 4 ? UInt16(reader.byte()) : reader.uint16()
        else { return nil }
        guard length <= Self.dataLimit else { throw Malformed() }
        guard let body = try? reader.bytes(length) else { return nil }
        pending = reader.rest
        switch type {
        case 2: return .data(handle: subject & 0x0FFF, isContinuation: subject >> 12 & 3 == 1, bytes: body)
        case 4: return .event(code: UInt8(truncatingIfNeeded: subject), parameters: body)
        default: return .other
        }
    }
}
