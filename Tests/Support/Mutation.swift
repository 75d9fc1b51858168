import CercaBase

extension RandomSource {
    /// The bytes with a few changed, inserted, removed or cut off.
    package func mutate(_ original: [UInt8]) -> [UInt8] {
        var bytes = original
        for _ in 0..<integer(in: 1...3) where !bytes.isEmpty {
            let index = integer(in: 0...bytes.count - 1)
            switch integer(in: 0...9) {
            case 0: bytes.removeLast(bytes.count - index)
            case 1, 2: bytes.remove(at: index)
            case 3, 4: bytes.insert(contentsOf: self.bytes(1), at: index)
            case 5, 6: bytes[index] = original[integer(in: 0...original.count - 1)]
            default: bytes[index] ^= 1 << integer(in: 0...7)
            }
        }
        return bytes
    }
}
