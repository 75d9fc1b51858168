import CercaBase

/// Reads a receiver's NMEA 0183 log. Each RMC sentence is a point, and the GGA of the same moment adds to it.
final class NMEAReader {
    /// Sentences have at most 82 characters, but precise receivers write more.
    private static let sentenceLimit = 256

    private let name: String
    private let source: TrackText.Source
    private var records: ArraySlice<TrackRecord> = []
    /// What has come since the last `$`. Nil between sentences.
    private var sentence: [UInt8]?
    /// A point whose GGA may be yet to come.
    private var held: TrackPoint?
    private var quality: NMEASentence.Quality?
    private var (hasRMC, hasOthers, isFinished) = (false, false, false)

    init(name: String, source: @escaping TrackText.Source) {
        self.name = name
        self.source = source
    }

    /// Nil at the end.
    func next() throws(Failure) -> TrackRecord? {
        while records.isEmpty, !isFinished {
            records = []
            if let chunk = try source() { scan(chunk) } else { try finish() }
        }
        return records.popFirst()
    }

    /// Loggers put their own stamps before and after a sentence, so lines are not what is looked for.
    private func scan(_ chunk: [UInt8]) {
        for byte in chunk {
            if byte == UInt8(ascii: "$") {
                endSentence()
                sentence = []
            } else if byte < 0x20 || sentence?.count == Self.sentenceLimit {
                endSentence()
            } else {
                sentence?.append(byte)
            }
        }
    }

    private func finish() throws(Failure) {
        isFinished = true
        endSentence()
        release()
        guard !hasRMC else { return }
        guard hasOthers else { throw Failure("\(name) is neither GPX nor NMEA; export the track as GPX") }
        throw Failure("\(name) has no RMC sentence, and only those carry the date; turn RMC on in the receiver")
    }

    private func endSentence() {
        guard let bytes = sentence.take() else { return }
        switch NMEASentence(bytes) {
        case .position(let record):
            hasRMC = true
            release()
            if case .point(let point) = record { held = point } else { records.append(record) }
            mergeQuality()
        case .quality(let found):
            hasOthers = true
            quality = found
            mergeQuality()
        case .other: break
        }
    }

    private func mergeQuality() {
        guard let point = held, let quality, quality.timeOfDay == point.time - point.time.day.start else { return }
        held = TrackPoint(
            time: point.time, coordinate: point.coordinate, accuracy: TrackPoint.accuracy(ofDilution: quality.dilution),
            altitude: quality.altitude, speed: point.speed, bearing: point.bearing)
    }

    private func release() {
        if let point = held.take() { records.append(.point(point)) }
    }
}
