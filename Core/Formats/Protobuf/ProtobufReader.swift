import CercaBase

/// Reads the protocol buffers wire format, a field at a time and without copying.
package struct ProtobufReader {
    package enum Value {
        case integer(Int64)
        case fixed64(UInt64)
        case fixed32(UInt32)
        case bytes(ArraySlice<UInt8>)
    }

    private var rest: ArraySlice<UInt8>

    package init(_ bytes: ArraySlice<UInt8>) {
        rest = bytes
    }

    /// The next field, or nil at the end of the message.
    package mutating func next() throws(Failure) -> (field: UInt64, value: Value)? {
        if rest.isEmpty { return nil }
        let tag = try varint()
        let field = tag >> 3
        guard field > 0 else { throw Failure("a protobuf field has the number 0") }
        switch tag & 7 {
        case 0: return (field, .integer(Int64(bitPattern: try varint())))
        case 1: return (field, .fixed64(try littleEndian()))
        case 2: return (field, .bytes(try take(varint())))
        case 5: return (field, .fixed32(try littleEndian()))
        default: throw Failure("a protobuf field has the unknown wire type \(tag & 7)")
        }
    }

    private mutating func varint() throws(Failure) -> UInt64 {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: 70, by: 7) {
            guard let byte = rest.popFirst() else { throw Self.truncated }
            value |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return value }
        }
        throw Failure("a protobuf number is longer than 10 bytes")
    }

    private mutating func littleEndian<Number: FixedWidthInteger & UnsignedInteger>() throws(Failure) -> Number {
        try take(UInt64(Number.bitWidth / 8)).reversed().reduce(0) { $0 << 8 | Number($1) }
    }

    private mutating func take(_ count: UInt64) throws(Failure) -> ArraySlice<UInt8> {
        guard count <= rest.count else { throw Self.truncated }
        defer { rest.removeFirst(Int(count)) }
        return rest.prefix(Int(count))
    }

    private static let truncated = Failure("the protobuf data is cut short")
}
