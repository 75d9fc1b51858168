/// A place in a protobuf message whose bytes someone else holds.
///
/// It owns nothing and is inlined into its caller, so a loop over millions of fields counts no references.
@usableFromInline
package struct ProtobufCursor {
    @usableFromInline
    package enum Value {
        case integer(Int64)
        case fixed64(UInt64)
        case fixed32(UInt32)
        /// Where the bytes are.
        case bytes(Range<Int>)
    }

    @usableFromInline package var position: Int
    @usableFromInline let end: Int

    /// The range lies within the bytes that `next(in:)` will be given.
    @inlinable
    package init(over range: Range<Int>) {
        position = range.lowerBound
        end = range.upperBound
    }

    /// The next field, or nil at the end of the message.
    @inlinable @inline(__always)
    package mutating func next(in bytes: Span<UInt8>) throws(ProtobufError) -> (field: UInt64, value: Value)? {
        if position >= end { return nil }
        let tag = try varint(in: bytes)
        let field = tag >> 3
        guard field > 0 else { throw .fieldZero }
        switch tag & 7 {
        case 0: return (field, .integer(Int64(bitPattern: try varint(in: bytes))))
        case 1: return (field, .fixed64(bytes.littleEndian(at: try take(8))))
        case 2: return (field, .bytes(try take(varint(in: bytes))))
        case 5: return (field, .fixed32(UInt32(truncatingIfNeeded: bytes.littleEndian(at: try take(4)))))
        default: throw .unknownWireType(UInt8(tag & 7))
        }
    }

    @inlinable @inline(__always)
    mutating func varint(in bytes: Span<UInt8>) throws(ProtobufError) -> UInt64 {
        // Tags, lengths and most values take one byte.
        if position < end, bytes[position] < 0x80 {
            defer { position += 1 }
            return UInt64(bytes[position])
        }
        var value: UInt64 = 0
        var shift: UInt64 = 0
        while shift < 70 {
            guard position < end else { throw .cutShort }
            let byte = bytes[position]
            position += 1
            value |= UInt64(byte & 0x7F) &<< shift
            if byte < 0x80 { return value }
            shift += 7
        }
        throw .longNumber
    }

    @inlinable @inline(__always)
    mutating func take(_ count: UInt64) throws(ProtobufError) -> Range<Int> {
        guard count <= end - position else { throw .cutShort }
        let start = position
        position += Int(count)
        return start..<position
    }
}

extension Span<UInt8> {
    /// The number that at most eight bytes spell, least significant first.
    @inlinable @inline(__always)
    package func littleEndian(at range: Range<Int>) -> UInt64 {
        let part = extracting(range)
        var value: UInt64 = 0
        for offset in 0..<8 where offset < part.count { value |= UInt64(part[offset]) &<< UInt64(8 * offset) }
        return value
    }
}
