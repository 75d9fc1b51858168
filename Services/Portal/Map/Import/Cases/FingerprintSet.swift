/// Remembers millions of rows in 11 to 22 bytes each.
///
/// A `Set` hashes them again, and holds its old table beside the new while it grows. Here 256 small tables grow one at a time.
struct FingerprintSet {
    private var tables = [[UInt64]](repeating: [UInt64](repeating: 0, count: 16), count: 256)
    private var counts = [Int](repeating: 0, count: 256)
    private(set) var count = 0

    /// False if it was there already.
    mutating func insert(_ fingerprint: UInt64) -> Bool {
        var mixed = (fingerprint ^ fingerprint >> 32) &* 0x9E37_79B9_7F4A_7C15
        // Zero marks a free place.
        mixed = max(mixed ^ mixed >> 29, 1)
        let shard = Int(mixed & 0xFF)
        guard Self.place(mixed, in: &tables[shard]) else { return false }
        count += 1
        counts[shard] += 1
        if counts[shard] * 4 > tables[shard].count * 3 {
            var larger = [UInt64](repeating: 0, count: tables[shard].count * 2)
            for held in tables[shard] where held != 0 { _ = Self.place(held, in: &larger) }
            tables[shard] = larger
        }
        return true
    }

    @inline(__always)
    private static func place(_ value: UInt64, in table: inout [UInt64]) -> Bool {
        var index = Int(value.multipliedFullWidth(by: UInt64(table.count)).high)
        while table[index] != 0 {
            if table[index] == value { return false }
            index = index + 1 == table.count ? 0 : index + 1
        }
        table[index] = value
        return true
    }
}
