/// Writes the protocol buffers wire format, a field at a time.
package struct ProtobufWriter {
    package private(set) var bytes: [UInt8] = []

    package init() {}

    /// An `int32`, `int64` or enum field.
    package mutating func write(_ field: UInt64, integer value: Int64) {
        append(varint: field << 3)
        append(varint: UInt64(bitPattern: value))
    }

    /// A `sint32` field.
    package mutating func write(_ field: UInt64, zigzag value: Int32) {
        write(field, integer: Int64(UInt32(bitPattern: value << 1 ^ value >> 31)))
    }

    package mutating func write(_ field: UInt64, fixed64 value: UInt64) {
        append(varint: field << 3 | 1)
        bytes += (0..<8).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }

    /// A `bytes` or `string` field.
    package mutating func write(_ field: UInt64, bytes value: some Collection<UInt8>) {
        append(varint: field << 3 | 2)
        append(varint: UInt64(value.count))
        bytes += value
    }

    package mutating func write(_ field: UInt64, message build: (inout ProtobufWriter) -> Void) {
        var message = ProtobufWriter()
        build(&message)
        write(field, bytes: message.bytes)
    }

    private mutating func append(varint: UInt64) {
        var rest = varint
        while rest >= 0x80 {
            bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }
}
