import CercaBase

@_silgen_name("LLVMFuzzerMutate")
private func mutateBytes(_ data: UnsafeMutablePointer<UInt8>, _ count: Int, _ limit: Int) -> Int

/// Values at the ends of what integers, reals, dates and Swift's characters hold.
private let extremes = [
    "", "0", "-1", "-0", "1", "0.5", "255", "65536", "2147483647", "2147483648", "-2147483649", "4294967296",
    "253402300800", "9223372036854775", "9223372036854775807", "-9223372036854775808", "18446744073709551616", "1e15",
    "1e19", "1e308", "-1e308", "1e999", "5e-324", "nan", "inf", "null", "0000-01-01", "0001-01-01", "9999-12-31",
    "2026-02-30", "24", "60", "\u{301}", "%CC%81", "%00", "\\u0000", "%0D%0A", "\u{FEFF}", "😷", "ß", "٣",
].map(\.bytes)

/// Changes to single bytes seldom leave a document whole, so half of the changes replace one of its words instead.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutate(_ data: UnsafeMutablePointer<UInt8>, _ count: Int, _ limit: Int, _ seed: UInt32) -> Int {
    let random = RandomSource(seed: UInt64(seed))
    guard count > 0, random.integer(in: 0...1) == 0 else { return mutateBytes(data, count, limit) }

    func anyWord() -> Range<Int> {
        // A signed decimal or a date is sometimes one word, and sometimes several.
        let joins = random.integer(in: 0...1) == 0
        func isInWord(_ index: Int) -> Bool {
            let byte = data[index]
            return byte &- 48 < 10 || (byte | 32) &- 97 < 26 || joins && (byte == 45 || byte == 46)
        }
        var start = random.integer(in: 0...count - 1)
        while start < count, !isInWord(start) { start += 1 }
        var end = start
        while start > 0, isInWord(start - 1) { start -= 1 }
        while end < count, isInWord(end) { end += 1 }
        return start..<end
    }

    var bytes = Array(UnsafeBufferPointer(start: data, count: count))
    let isExtreme = random.integer(in: 0...3) > 0
    let word = isExtreme ? extremes[random.integer(in: 0...extremes.count - 1)] : Array(bytes[anyWord()])
    bytes.replaceSubrange(anyWord(), with: word)
    guard bytes.count <= limit else { return mutateBytes(data, count, limit) }
    data.update(from: bytes, count: bytes.count)
    return bytes.count
}
