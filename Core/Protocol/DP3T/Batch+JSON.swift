import CercaBase

extension Batch {
    private struct Document: Codable {
        struct Entry: Codable {
            let key: String
            let keyDate: Int64
        }

        let batchReleaseTime: Int64
        let exposed: [Entry]
    }

    /// The decoder takes dozens of bytes for each value, however short. The largest real batch has 2.6 million.
    private static let valueLimit = 4_000_000

    public init(json bytes: [UInt8]) throws(Failure) {
        let values = bytes.count { $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: "[") || $0 == UInt8(ascii: "{") }
        guard values <= Self.valueLimit else {
            throw Failure("it has more than the limit of \(Self.valueLimit.grouped) JSON values")
        }
        let document = try JSON.decode(Document.self, from: bytes)
        let keys = document.exposed.compactMap {
            DayKey(day: Instant(milliseconds: $0.keyDate).day, bytes: [UInt8](base64: $0.key) ?? [])
        }
        try self.init(releaseMilliseconds: document.batchReleaseTime, keys: keys, amongEntries: document.exposed.count)
    }

    /// Spelled out rather than left to an encoder: a stored signature covers these bytes, so they can never change.
    public var json: [UInt8] {
        let entries = keys.map { #"{"key":"\#($0.bytes.base64)","keyDate":\#($0.day.start.milliseconds)}"# }
        let list = entries.joined(separator: ",")
        return Array(#"{"batchReleaseTime":\#(releaseTime.milliseconds),"exposed":[\#(list)]}"#.utf8)
    }
}
