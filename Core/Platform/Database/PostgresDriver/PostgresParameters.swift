import CercaStorage

/// A statement's values in PostgreSQL's binary form, end to end in one buffer.
struct PostgresParameters {
    private(set) var types: [UInt32] = []
    private(set) var lengths: [Int32] = []
    /// Nil for NULL.
    private var offsets: [Int?] = []
    /// Never empty, since libpq would take an empty value at no address for NULL.
    private var bytes: [UInt8] = [0]

    init(_ values: [SQLValue]) {
        types.reserveCapacity(values.count)
        lengths.reserveCapacity(values.count)
        offsets.reserveCapacity(values.count)
        bytes.reserveCapacity(values.count * 16)
        for value in values {
            let offset = bytes.count
            let type = append(value)
            types.append(type.rawValue)
            lengths.append(Int32(clamping: bytes.count - offset))
            offsets.append(type == .inferred ? nil : offset)
        }
    }

    /// Lends `body` each value's address, and the flags that say that all are binary.
    func withAddresses<Result>(_ body: ([UnsafePointer<CChar>?], _ formats: [Int32]) -> Result) -> Result {
        bytes.withUnsafeBytes { buffer in
            let start = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
            let addresses = offsets.map { offset in offset.flatMap { start?.advanced(by: $0) } }
            return body(addresses, Array(repeating: 1, count: offsets.count))
        }
    }

    private mutating func append(_ value: SQLValue) -> PostgresValue.TypeID {
        switch value {
        case .null: return .inferred
        case .integer(let number):
            withUnsafeBytes(of: number.bigEndian) { bytes += $0 }
            return .bigint
        case .real(let number):
            withUnsafeBytes(of: number.bitPattern.bigEndian) { bytes += $0 }
            return .double
        case .boolean(let flag):
            bytes.append(flag ? 1 : 0)
            return .boolean
        case .text(let text):
            bytes += text.utf8
            return .text
        case .bytes(let value):
            bytes += value
            return .bytea
        }
    }
}
