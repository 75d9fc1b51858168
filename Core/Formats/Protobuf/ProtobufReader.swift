import CercaBase

/// Reads the protocol buffers wire format, a field at a time and without copying.
package struct ProtobufReader {
    package enum Value {
        case integer(Int64)
        case fixed64(UInt64)
        case fixed32(UInt32)
        case bytes(ArraySlice<UInt8>)
    }

    private let bytes: ArraySlice<UInt8>
    private var cursor: ProtobufCursor

    package init(_ bytes: ArraySlice<UInt8>) {
        self.bytes = bytes
        cursor = ProtobufCursor(over: 0..<bytes.count)
    }

    /// The next field, or nil at the end of the message.
    package mutating func next() throws(Failure) -> (field: UInt64, value: Value)? {
        let bytes = bytes
        do {
            guard let (field, value) = try cursor.next(in: bytes.span) else { return nil }
            switch value {
            case .integer(let number): return (field, .integer(number))
            case .fixed64(let number): return (field, .fixed64(number))
            case .fixed32(let number): return (field, .fixed32(number))
            case .bytes(let range):
                let start = bytes.startIndex + range.lowerBound
                return (field, .bytes(bytes[start..<start + range.count]))
            }
        } catch {
            throw Failure(error.message)
        }
    }
}
