import CercaBase
import CercaCryptography
import CercaStorage

/// Values as bytes: a tag, and then a base-128 number, a double's bits, or a length and the contents.
enum RowCoding {
    private enum Tag: UInt8 {
        case null, no, yes, integer, real, text, bytes
    }

    static func encode(_ row: [SQLValue]) -> [UInt8] {
        var output: [UInt8] = []
        for value in row {
            switch value {
            case .null: output.append(Tag.null.rawValue)
            case .boolean(let flag): output.append((flag ? Tag.yes : .no).rawValue)
            case .integer(let number): append(.integer, UInt64(bitPattern: number), to: &output)
            case .real(let number):
                output.append(Tag.real.rawValue)
                // SQLite does not keep the sign of zero.
                output += [UInt8](bigEndian: number == 0 ? 0 : number.bitPattern, count: 8)
            case .text(let text):
                append(.text, UInt64(text.utf8.count), to: &output)
                output += text.utf8
            case .bytes(let bytes):
                append(.bytes, UInt64(bytes.count), to: &output)
                output += bytes
            }
        }
        return output
    }

    /// Takes `count` values from the front. Nil if they are not there.
    static func decode(count: Int, from input: inout ArraySlice<UInt8>) -> [SQLValue]? {
        var row: [SQLValue] = []
        while row.count < count {
            guard let value = value(from: &input) else { return nil }
            row.append(value)
        }
        return row
    }

    private static func append(_ tag: Tag, _ number: UInt64, to output: inout [UInt8]) {
        output.append(tag.rawValue)
        var rest = number
        while rest >= 0x80 {
            output.append(UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        output.append(UInt8(rest))
    }

    private static func value(from input: inout ArraySlice<UInt8>) -> SQLValue? {
        guard let tag = input.popFirst().flatMap(Tag.init) else { return nil }
        switch tag {
        case .null: return .null
        case .no, .yes: return .boolean(tag == .yes)
        case .integer: return number(from: &input).map { .integer(Int64(bitPattern: $0)) }
        case .real:
            return take(8, from: &input).map { .real(Double(bitPattern: $0.reduce(0) { $0 << 8 | UInt64($1) })) }
        case .text, .bytes:
            guard let length = number(from: &input), let contents = take(length, from: &input) else { return nil }
            return tag == .text ? .text(contents.text) : .bytes(Array(contents))
        }
    }

    private static func number(from input: inout ArraySlice<UInt8>) -> UInt64? {
        var (number, shift): (UInt64, UInt64) = (0, 0)
        while shift < 64, let byte = input.popFirst() {
            number |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return number }
            shift += 7
        }
        return nil
    }

    private static func take(_ count: UInt64, from input: inout ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
        guard count <= input.count else { return nil }
        defer { input = input.dropFirst(Int(count)) }
        return input.prefix(Int(count))
    }
}

/// How many rows a table has, and a checksum of them that their order does not change, as the databases sort text
/// differently.
struct Tally: Codable, Equatable {
    private(set) var rows = 0
    private var sums = [UInt64](repeating: 0, count: 4)

    mutating func add(_ encodedRow: [UInt8]) {
        rows += 1
        let digest = SHA256.hash(encodedRow)
        for lane in sums.indices { sums[lane] &+= UInt64(digest[lane * 8..<lane * 8 + 6].bigEndianNumber) }
    }
}
