import CercaBase
import CercaExposureAPI
import CercaVerificationAPI
import GAEN

/// The keys of one certified upload, sorted into those that can be stored and those that cannot.
struct Submission: Sendable {
    /// A key that ended longer ago than this is dropped.
    static let oldestKey = Duration.days(15)
    /// The days since onset that an export can state.
    static let onsetReach = -14...14

    private(set) var keys: [DiagnosisKey] = []
    /// Why keys were dropped, as faults of the app's.
    private(set) var faults: [String] = []

    /// Each key's values follow from its own date, never from its place in the list.
    init(_ request: PublishRequest, certificate: Certificates.Certificate, now: Instant) throws {
        let entries = request.temporaryExposureKeys ?? []
        guard (1...PublishRequest.keyLimit).contains(entries.count) else {
            throw APIError("bad_request", "temporaryExposureKeys must hold from 1 to \(PublishRequest.keyLimit) keys")
        }
        // These separate the keys in the certified text. Inside one they would let a long list pass as many short ones.
        guard !entries.contains(where: { $0.hmacEntry.base64.utf8.contains(where: ".,".utf8.contains) }) else {
            throw APIError("bad_request", "a key must be base64, which has no full stop or comma")
        }
        var usable: [DiagnosisKey] = []
        for (index, entry) in entries.enumerated() {
            do {
                let key = try Self.key(from: entry.hmacEntry, type: certificate.reportType, now: now)
                if !usable.contains(where: { $0.key.bytes == key.key.bytes }) { usable.append(key) }
            } catch {
                faults.append("key \(index): \(error)")
            }
        }
        guard !usable.isEmpty else {
            throw APIError("bad_request", "no key is usable: \(faults.joined(separator: "; "))")
        }
        try Self.checkOverlaps(usable.map(\.key))

        let onset = Self.onset(
            [request.symptomOnsetInterval.map(Int.init), certificate.symptomOnsetInterval], now: now)
        for var key in usable {
            key.daysSinceOnset = onset.distance(to: key.key.start.day)
            keys.append(key)
        }
    }

    private static func key(from entry: UploadHMAC.Entry, type: TestType, now: Instant) throws(Failure) -> DiagnosisKey
    {
        guard let bytes = [UInt8](anyBase64: entry.base64), bytes.count == TemporaryKey.length else {
            throw Failure("key must be base64 of 16 bytes")
        }
        guard let key = TemporaryKey(bytes: bytes, start: IntervalNumber(entry.start), period: entry.period) else {
            throw Failure("rollingPeriod must be from 1 to 144")
        }
        guard (0...8).contains(entry.transmissionRisk) else { throw Failure("transmissionRisk must be from 0 to 8") }
        guard key.start <= IntervalNumber(containing: now) else { throw Failure("it starts in the future") }
        guard key.end.start >= now - oldestKey else { throw Failure("it ended more than 15 days ago") }
        // The two vendors score level 0 differently, so it is never published.
        let (reportType, usualRisk): (ReportType, Int) =
            switch type {
            case .confirmed: (.confirmedTest, 2)
            case .likely: (.confirmedClinicalDiagnosis, 4)
            case .userReport: (.selfReport, 5)
            case .negative: (.revoked, 6)
            }
        let risk = entry.transmissionRisk == 0 ? usualRisk : entry.transmissionRisk
        return DiagnosisKey(key: key, transmissionRisk: risk, reportType: reportType)
    }

    /// A phone that released today's key draws another with the same start, but its keys overlap in no other way.
    private static func checkOverlaps(_ keys: [TemporaryKey]) throws {
        for key in keys {
            guard keys.count(where: { $0.start == key.start }) <= PublishRequest.sameStartLimit else {
                throw APIError("bad_request", "at most \(PublishRequest.sameStartLimit) keys may have one start")
            }
            guard !keys.contains(where: { key.start < $0.start && $0.start < key.end }) else {
                throw APIError("bad_request", "keys with different starts must not overlap")
            }
        }
    }

    private static func onset(_ candidates: [Int?], now: Instant) -> UTCDay {
        let plausible = now.day.advanced(by: -Codes.oldestDateDays).start...now
        let starts = candidates.compactMap { $0 }.map { IntervalNumber($0).start }
        return starts.first(where: plausible.contains)?.day ?? now.day.advanced(by: -4)
    }
}
