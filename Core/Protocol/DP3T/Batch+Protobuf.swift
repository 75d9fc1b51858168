import CercaBase
import CercaProtobuf

// The list has 1 batchReleaseTime and 2 exposed. An entry has 2 key and 3 keyDate, and no field 1.
extension Batch {
    public init(protobuf bytes: [UInt8]) throws(Failure) {
        var release: Int64 = 0
        var (keys, entries) = ([DayKey](), 0)
        var reader = ProtobufReader(bytes[...])
        while let field = try reader.next() {
            switch field {
            case (1, .integer(let milliseconds)): release = milliseconds
            case (2, .bytes(let entry)):
                // An empty entry is two bytes long, so those that hold no key must take no memory.
                if let key = try Self.key(from: entry) { keys.append(key) }
                entries += 1
            default: continue
            }
        }
        try self.init(releaseMilliseconds: release, keys: keys, amongEntries: entries)
    }

    public var protobuf: [UInt8] {
        var writer = ProtobufWriter()
        writer.write(1, integer: releaseTime.milliseconds)
        for key in keys {
            writer.write(2) { entry in
                entry.write(2, bytes: key.bytes)
                entry.write(3, integer: key.day.start.milliseconds)
            }
        }
        return writer.bytes
    }

    private static func key(from entry: ArraySlice<UInt8>) throws(Failure) -> DayKey? {
        var secret: ArraySlice<UInt8> = []
        var date: Int64 = 0
        var reader = ProtobufReader(entry)
        while let field = try reader.next() {
            switch field {
            case (2, .bytes(let bytes)): secret = bytes
            case (3, .integer(let milliseconds)): date = milliseconds
            default: continue
            }
        }
        return DayKey(day: Instant(milliseconds: date).day, bytes: secret)
    }
}
