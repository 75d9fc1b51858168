/// The encodings in which people save text.
package enum TextEncoding: String, CaseIterable, Sendable {
    case utf8 = "utf-8"
    case utf16LittleEndian = "utf-16le"
    case utf16BigEndian = "utf-16be"
    case windows1252 = "windows-1252"

    package var byteOrderMark: [UInt8] {
        switch self {
        case .utf8: [0xEF, 0xBB, 0xBF]
        case .utf16LittleEndian: [0xFF, 0xFE]
        case .utf16BigEndian: [0xFE, 0xFF]
        case .windows1252: []
        }
    }

    /// The encoding that a file's first bytes give away, by a byte-order mark or by the zeros of UTF-16.
    init?(announcedBy start: [UInt8]) {
        if let marked = Self.allCases.first(where: { $0 != .windows1252 && start.starts(with: $0.byteOrderMark) }) {
            self = marked
            return
        }
        let pairs = stride(from: 0, to: min(start.count, 1024) - 1, by: 2).map { (start[$0], start[$0 + 1]) }
        if pairs.count(where: { $0.0 != 0 && $0.1 == 0 }) > pairs.count / 2 {
            self = .utf16LittleEndian
        } else if pairs.count(where: { $0.0 == 0 && $0.1 != 0 }) > pairs.count / 2 {
            self = .utf16BigEndian
        } else {
            return nil
        }
    }
}
