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

    public init(json bytes: [UInt8]) throws(Failure) {
        let document = try JSON.decode(Document.self, from: bytes)
        let entries = document.exposed.map {
            DayKey(day: Instant(milliseconds: $0.keyDate).day, bytes: [UInt8](base64: $0.key) ?? [])
        }
        try self.init(releaseMilliseconds: document.batchReleaseTime, entries: entries)
    }

    /// Spelled out rather than left to an encoder: a stored signature covers these bytes, so they can never change.
    public var json: [UInt8] {
        let entries = keys.map { #"{"key":"\#($0.bytes.base64)","keyDate":\#($0.day.start.milliseconds)}"# }
        let list = entries.joined(separator: ",")
        return Array(#"{"batchReleaseTime":\#(releaseTime.milliseconds),"exposed":[\#(list)]}"#.utf8)
    }
}
