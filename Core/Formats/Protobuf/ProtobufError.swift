/// Why some bytes are not a protobuf message.
@usableFromInline
package enum ProtobufError: Error, Equatable {
    case cutShort
    case fieldZero
    case longNumber
    case unknownWireType(UInt8)

    package var message: String {
        switch self {
        case .cutShort: "the protobuf data is cut short"
        case .fieldZero: "a protobuf field has the number 0"
        case .longNumber: "a protobuf number is longer than 10 bytes"
        case .unknownWireType(let type): "a protobuf field has the unknown wire type \(type)"
        }
    }
}
