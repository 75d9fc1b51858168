import CercaBase
import CercaProtobuf

/// How an export file names a signing key. A field that the file leaves out is empty.
public struct SignerInfo: Hashable, Sendable {
    public private(set) var id = ""
    public private(set) var version = ""
    /// An OID, or in old files free text.
    public private(set) var algorithm = ""

    init() {}

    init(protobuf bytes: ArraySlice<UInt8>) throws(Failure) {
        var reader = ProtobufReader(bytes)
        while let field = try reader.next() {
            switch field {
            case (3, .bytes(let text)): version = text.text
            case (4, .bytes(let text)): id = text.text
            case (5, .bytes(let text)): algorithm = text.text
            default: continue
            }
        }
    }
}
