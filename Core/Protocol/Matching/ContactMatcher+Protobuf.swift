import CercaBase
import CercaProtobuf
import DP3T

extension ContactMatcher {
    /// What one batch gave.
    public struct Outcome: Hashable, Sendable {
        public let releaseTime: ReleaseTime
        public let keyCount: Int
        /// In the batch's order.
        public let matches: [Match]
        /// Those of the keys asked about that the batch holds.
        public var watchedKeys: [DayKey] = []
    }

    /// About 1,500 keys.
    private static let pieceSize = 64 << 10

    public func outcome(of batch: Batch) -> Outcome {
        Outcome(releaseTime: batch.releaseTime, keyCount: batch.keys.count, matches: matches(in: batch))
    }

    /// The same as for `Batch(protobuf:)`, but each core decodes only a small piece at a time, and in place. A whole
    /// decoded batch takes several times the memory of its bytes. With `watched`, a device looks out for its own keys.
    public func outcome(ofProtobuf bytes: [UInt8], watching watched: [DayKey] = []) throws(Failure) -> Outcome {
        let (pieces, releaseField) = try Self.cut(bytes)
        let release = try Batch(protobuf: releaseField).releaseTime
        let oldest = release.instant.day.advanced(by: -Batch.oldestKeyDays)
        let watchedOn = Dictionary(grouping: watched, by: \.day)
        let results = Cores.map(pieces.count, on: cores) { index in
            Self.entries(at: pieces[index], in: bytes, since: oldest).map { entries in
                let seen =
                    watched.isEmpty
                    ? []
                    : entries.compactMap { entry in
                        watchedOn[entry.day]?.first { $0.bytes.elementsEqual(entry.secret(in: bytes)) }
                    }
                return (
                    keyCount: entries.count, matches: matches(among: entries, in: bytes, before: release.instant),
                    seen: seen
                )
            }
        }
        var (keyCount, found, seen) = (0, [Match](), [DayKey]())
        for result in results {
            let piece = try result.mapError { Failure($0.message) }.get()
            keyCount += piece.keyCount
            found += piece.matches
            seen += piece.seen
        }
        return Outcome(releaseTime: release, keyCount: keyCount, matches: found, watchedKeys: seen)
    }

    /// The keys that `Batch(protobuf:)` would keep.
    private static func entries(
        at piece: Range<Int>, in bytes: [UInt8], since oldest: UTCDay
    ) -> Result<[Entry], ProtobufError> {
        let span = bytes.span
        var entries: [Entry] = []
        var list = ProtobufCursor(over: piece)
        do {
            while let listed = try list.next(in: span) {
                guard case (2, .bytes(let range)) = listed else { continue }
                var (secret, date) = (0..<0, Int64(0))
                var entry = ProtobufCursor(over: range)
                while let field = try entry.next(in: span) {
                    if case (2, .bytes(let range)) = field { secret = range }
                    if case (3, .integer(let milliseconds)) = field { date = milliseconds }
                }
                let day = Instant(milliseconds: date).day
                guard secret.count == DayKey.length, day.number >= oldest.number else { continue }
                entries.append(Entry(day: day, offset: secret.lowerBound))
            }
        } catch {
            return .failure(error)
        }
        return .success(entries)
    }

    /// Runs of whole fields, and the field that holds the release time.
    private static func cut(_ bytes: [UInt8]) throws(Failure) -> (pieces: [Range<Int>], release: [UInt8]) {
        let span = bytes.span
        var pieces: [Range<Int>] = []
        var release = 0..<0
        var (pieceStart, fieldStart) = (0, 0)
        var cursor = ProtobufCursor(over: bytes.indices)
        do {
            while let field = try cursor.next(in: span) {
                if case (1, .integer) = field { release = fieldStart..<cursor.position }
                fieldStart = cursor.position
                if fieldStart - pieceStart >= pieceSize || fieldStart == bytes.count {
                    pieces.append(pieceStart..<fieldStart)
                    pieceStart = fieldStart
                }
            }
        } catch {
            throw Failure(error.message)
        }
        return (pieces, Array(bytes[release]))
    }
}
