import Glibc

extension ArraySlice<UInt8> {
    package func find(_ needle: [UInt8]) -> Range<Int>? {
        withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress, let first = needle.first else { return nil }
            var offset = 0
            while offset + needle.count <= bytes.count,
                let hit = memchr(base + offset, Int32(first), bytes.count - needle.count - offset + 1)
            {
                offset = base.distance(to: hit)
                if memcmp(hit, needle, needle.count) == 0 {
                    return startIndex + offset..<startIndex + offset + needle.count
                }
                offset += 1
            }
            return nil
        }
    }
}
