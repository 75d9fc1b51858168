import CercaBase
import CercaStorage

/// A value in PostgreSQL's binary form.
enum PostgresValue {
    enum TypeID: UInt32 {
        case inferred = 0
        case boolean = 16
        case bytea = 17
        case name = 19
        case bigint = 20
        case integer = 23
        case text = 25
        case double = 701
    }

    static func decode(_ bytes: UnsafeRawBufferPointer, type: UInt32) throws(DatabaseError) -> SQLValue {
        var bits: UInt64 { bytes.reduce(0) { $0 << 8 | UInt64($1) } }
        switch TypeID(rawValue: type) {
        case .boolean: return .boolean(bits != 0)
        case .bigint: return .integer(Int64(bitPattern: bits))
        case .integer: return .integer(Int64(Int32(truncatingIfNeeded: bits)))
        case .double: return .real(Double(bitPattern: bits))
        case .text, .name: return .text(bytes.text)
        case .bytea: return .bytes(Array(bytes))
        case .inferred, nil: throw DatabaseError("a result has the unsupported type \(type); cast it to BIGINT or TEXT")
        }
    }
}
