import CercaBase
import CercaCryptography
import CercaSupport
import GAEN
import Testing

struct GAENRuleTests {
    private let key = TemporaryKey(day: UTCDay(number: 19_000), random: RandomSource(seed: 1))

    /// The identifier of the interval at `offset` in the key's day, heard `delay` after that interval began.
    private func hearing(
        _ offset: Int = 0, after delay: Duration = .zero, power: Int8 = -10, rssi: Int8 = -60, gap: Int? = nil
    ) throws -> Advertisement {
        let interval = key.start.advanced(by: offset)
        let metadata = BeaconMetadata(transmitPower: power, calibrationConfidence: .medium)
        let payload = key.payload(at: interval, metadata: metadata)
        return try #require(
            Advertisement(time: interval.start + delay, payload: payload, rssi: rssi, secondsSinceLastScan: gap))
    }

    private func sightings(_ heard: Advertisement..., of published: DiagnosisKey? = nil) -> [MatchedSighting] {
        KeyMatch(key: published ?? DiagnosisKey(key: key), heard: Dictionary(grouping: heard, by: \.identifier))?
            .sightings ?? []
    }

    @Test func `metadata holds a signed power and, from version 1.1, a confidence`() {
        #expect(BeaconMetadata(transmitPower: -24, calibrationConfidence: .high).bytes == [0x5C, 0xE8, 0, 0])
        #expect(
            BeaconMetadata(transmitPower: 8, calibrationConfidence: .high, version: .original).bytes.hex == "40080000")
        #expect(BeaconMetadata(bytes: [0x54, 0xE8, 1, 2]) == .init(transmitPower: -24, calibrationConfidence: .low))
    }

    @Test func `a sighting carries what the beacon said and what the radio measured`() throws {
        let expected = MatchedSighting(
            time: key.start.start, rssi: -60, transmitPower: -10, calibrationConfidence: .medium,
            secondsSinceLastScan: 240)
        #expect(try sightings(hearing(gap: 240)) == [expected])
        #expect(expected.attenuation == 50)
        #expect(try sightings(hearing(power: -50, rssi: -20)).map(\.attenuation) == [0])
    }

    @Test(arguments: [(-7201, 0), (-7200, 1), (7799, 1), (7800, 0)])
    func `a hearing counts within twelve intervals, even across midnight`(seconds: Int, count: Int) throws {
        #expect(try sightings(hearing(0, after: .seconds(seconds))).count == count)
        #expect(try sightings(hearing(143, after: .seconds(seconds))).count == count)
    }

    @Test func `the replay guard runs from the first valid hearing`() throws {
        let found = try sightings(
            hearing(after: .seconds(1301)), hearing(after: .seconds(1300)), hearing(after: .seconds(100)),
            hearing(rssi: 127), hearing(after: .hours(-3)))
        #expect(found.map { $0.time - key.start.start } == [.seconds(100), .seconds(1300)])
    }

    @Test(arguments: [(-61, 0), (-60, 1), (20, 1), (21, 0)] as [(Int8, Int)])
    func `an impossible power is dropped`(power: Int8, count: Int) throws {
        #expect(try sightings(hearing(power: power)).count == count)
    }

    @Test func `a key cut short matches nothing sent later`() throws {
        let short = DiagnosisKey(key: key.ending(with: key.start.advanced(by: 9)))
        #expect(short.key.period == 10)
        #expect(try sightings(hearing(9), hearing(10), of: short).count == 1)
    }

    @Test func `recursive keys never match, and revoked ones do so that they can be withdrawn`() throws {
        #expect(try sightings(hearing(), of: DiagnosisKey(key: key, reportType: .recursive)).isEmpty)
        #expect(try sightings(hearing(), of: DiagnosisKey(key: key, reportType: .revoked)).count == 1)
    }

    /// https://github.com/microg/GmsCore/issues/1655
    @Test func `a clock that steps back changes no reading and makes no gap negative`() throws {
        let found = try sightings(hearing(after: .minutes(5), rssi: -70, gap: 300), hearing(rssi: -50, gap: -300))
        #expect(found.map(\.rssi) == [-50, -70])
        #expect(found.map(\.secondsSinceLastScan) == [nil, 300])
    }

    /// https://github.com/Path-Check/gaen-mobile/pull/167
    @Test func `an upload's HMAC sorts keys by their base64 text`() throws {
        let texts = ["+", "/", "7", "Z", "a"].map { $0 + "AAAAAAAAAAAAAAAAAAAAA==" }
        let keys = try texts.reversed().map {
            DiagnosisKey(key: try #require(TemporaryKey(bytes: [UInt8](base64: $0) ?? [], start: IntervalNumber(144))))
        }
        let secret = RandomSource(seed: 2).bytes(16)
        func digest(_ suffix: String) -> [UInt8] {
            SHA256.hmac(key: secret, message: Array(texts.map { $0 + suffix }.joined(separator: ",").utf8)).bytes
        }
        #expect(UploadHMAC(keys: keys).digest(secret: secret) == digest(".144.144.0"))
        #expect(UploadHMAC(keys: keys).matches(digest(".144.144"), secret: secret))
        let risky = UploadHMAC(keys: keys.map { DiagnosisKey(key: $0.key, transmissionRisk: 2) })
        #expect(risky.matches(digest(".144.144.2"), secret: secret))
        #expect(!risky.matches(digest(".144.144"), secret: secret))
        #expect(!risky.matches([], secret: secret))
    }

    @Test func `a stored key comes back whole, is checked, and never prints`() throws {
        let stored = try JSON.encode(key)
        #expect(try JSON.decode(TemporaryKey.self, from: stored) == key)
        let altered = Array(stored.text.replacing("\"period\":144", with: "\"period\":0").utf8)
        #expect(failureMessage { try JSON.decode(TemporaryKey.self, from: altered) }.contains("1 to 144"))
        #expect(String(reflecting: key).contains("<redacted>"))
    }
}
