import CercaBase
import CercaProtobuf
import DP3T

extension ContactMatcher {
    /// What one batch gave.
    public struct Outcome: Hashable, Sendable {
        public let releaseTime: ReleaseTime
        public private(set) var keyCount: Int
        /// In the batch's order.
        public private(set) var matches: [Match]

        fileprivate mutating func append(_ later: Outcome) {
            keyCount += later.keyCount
            matches += later.matches
        }
    }

    /// About 1,500 keys.
    private static let pieceSize = 64 << 10

    public func outcome(of batch: Batch) -> Outcome {
        Outcome(releaseTime: batch.releaseTime, keyCount: batch.keys.count, matches: matches(in: batch))
    }

    /// The same as for `Batch(protobuf:)`, but each core decodes only a small piece at a time. A whole decoded batch
    /// takes several times the memory of its bytes.
    public func outcome(ofProtobuf bytes: [UInt8]) throws(Failure) -> Outcome {
        let (pieces, release) = try Self.cut(bytes)
        var outcome = outcome(of: try Batch(protobuf: release))
        var single = self
        single.cores = 1
        let results = Cores.gather(pieces.count, on: cores) { [single] index in
            // Any run of whole fields is itself a message, and the last release time in a message is the one that holds.
            let batch = Result { () throws(Failure) in try Batch(protobuf: Array(bytes[pieces[index]]) + release) }
            return [(index: index, outcome: batch.map(single.outcome))]
        }
        for result in results.sorted(by: { $0.index < $1.index }) { outcome.append(try result.outcome.get()) }
        return outcome
    }

    /// Runs of whole fields, and the field that holds the release time.
    private static func cut(_ bytes: [UInt8]) throws(Failure) -> (pieces: [Range<Int>], release: [UInt8]) {
        var pieces: [Range<Int>] = []
        var release = 0..<0
        var (pieceStart, fieldStart) = (0, 0)
        var cursor = ProtobufCursor(over: bytes.indices)
        do {
            while let field = try cursor.next(in: bytes.span) {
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
