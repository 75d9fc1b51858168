import CercaBase
import CercaCryptography
import CercaMatching
import CercaSupport
import DP3T
import Testing

struct DP3TRuleTests {
    private let today = UTCDay(number: 20_000)
    private var noon: Instant { today.start + .hours(12) }
    private var ephID: EphID { DayKey(day: today, random: RandomSource(seed: 1)).ephIDs[0] }

    private func contact(with key: DayKey, at time: Instant, windows: Int = 3) -> Contact {
        Contact(date: time, ephID: key.advanced(to: time.day).ephIDs[7], nearWindows: windows, heardWindows: 3)
    }

    @Test(arguments: [
        ([50], ContactClass.farAndBrief), ([90, 90], .farAndBrief), (Array(repeating: 90, count: 15), .farAndLong),
        (Array(repeating: 50, count: 5) + Array(repeating: 90, count: 10), .farAndLong),
        (Array(repeating: 50, count: 10), .nearAndLong),
    ])
    func `contacts are classified by distance and length`(attenuations: [Int8], expected: ContactClass) {
        let handshakes = attenuations.enumerated().map {
            Handshake(time: noon + .minutes($0), ephID: ephID, transmitPower: 0, rssi: -$1)
        }
        #expect(ExposureRules().contacts(from: handshakes).map(ExposureRules().classify) == [expected])
    }

    @Test func `thresholds are settings`() {
        let handshakes = (0..<20).map { Handshake(time: noon + .minutes($0), ephID: ephID, rssi: -65) }
        #expect(ExposureRules().contacts(from: handshakes).map(\.nearWindows) == [0])
        let contacts = ExposureRules(attenuationThreshold: 77.5).contacts(from: handshakes)
        #expect(contacts.map(\.nearWindows) == [3])
        #expect(ExposureRules().exposureDays(matched: contacts, today: today) == [today])
        #expect(ExposureRules(windowsForExposure: 4).exposureDays(matched: contacts, today: today).isEmpty)
    }

    @Test func `a missing reading is not a strong one`() {
        #expect(ExposureRules().contacts(from: [Handshake(time: noon, ephID: ephID, rssi: 127)]).isEmpty)
    }

    @Test func `windows add up across people within one recent UTC day`() {
        let people = (0..<3).map { _ in DayKey(day: today.advanced(by: -20)) }
        func days(_ times: [Instant]) -> [UTCDay] {
            let contacts = zip(people, times).map { contact(with: $0, at: $1, windows: 1) }
            return ExposureRules().exposureDays(matched: contacts, today: today)
        }
        #expect(days([today.start, noon, noon]) == [today])
        #expect(days([today.start - .hours(2), noon, noon]).isEmpty)
        #expect(days(Array(repeating: noon - .days(10), count: 3)) == [today.advanced(by: -10)])
        #expect(days(Array(repeating: noon - .days(11), count: 3)).isEmpty)
    }

    /// https://github.com/DP-3T/dp3t-sdk-ios/issues/17
    @Test(arguments: [(-2, true), (0, false), (2, false)])
    func `only contacts before the release match`(hours: Int, matches: Bool) {
        let key = DayKey(day: today)
        let matcher = ContactMatcher(contacts: [contact(with: key, at: noon + .hours(hours))])
        #expect(matcher.matches(in: Batch(releaseTime: ReleaseTime(atOrBefore: noon), keys: [key])).isEmpty != matches)
    }

    /// https://github.com/DP-3T/dp3t-sdk-ios/issues/50
    @Test func `a key dated 25 days ago matches yesterday's contact`() throws {
        let key = DayKey(day: today.advanced(by: -25))
        let met = contact(with: key, at: noon - .days(1))
        let batch = try Batch(protobuf: Batch(releaseTime: ReleaseTime(atOrBefore: noon), keys: [key]).protobuf)
        #expect(ContactMatcher(contacts: [met]).matches(in: batch).map(\.contacts) == [[met]])
    }

    /// https://github.com/DP-3T/dp3t-sdk-ios/issues/95
    @Test func `two devices with one key send the same set in different orders`() {
        let key = DayKey(day: today)
        let orders = [BroadcastSchedule(key: key), BroadcastSchedule(key: key)].map { schedule in
            (0..<96).compactMap { schedule.ephID(at: today.start + .minutes(15 * $0 + 14)) }
        }
        #expect(orders.map(Set.init) == [Set(key.ephIDs), Set(key.ephIDs)])
        #expect(orders[0] != orders[1])
        #expect(BroadcastSchedule(key: key).ephID(at: today.next.start) == nil)
        #expect(BroadcastSchedule(key: key, order: Array(repeating: 0, count: 96)) == nil)
    }

    @Test func `a damaged batch is refused or read, and never yields a bad key`() throws {
        let random = RandomSource(seed: 5)
        let keys = (0..<4).map { _ in DayKey(day: today, random: random) }
        let batch = Batch(releaseTime: ReleaseTime(atOrBefore: noon), keys: keys)
        #expect(try Batch(json: batch.json) == batch)
        let damaged = (0..<2000).flatMap { _ in
            [try? Batch(protobuf: random.mutate(batch.protobuf)), try? Batch(json: random.mutate(batch.json))]
        }
        #expect(damaged.contains(nil))
        #expect(damaged.contains { ($0?.skippedKeys ?? 0) > 0 })
        #expect(damaged.flatMap { $0?.keys ?? [] }.allSatisfy { $0.day > today.advanced(by: -400) })
    }

    /// https://github.com/DP-3T/dp3t-sdk-backend/pull/208
    @Test func `a signature must be ES256, ours, current, and for this body and batch`() throws {
        let key = SigningKey()
        let release = ReleaseTime(atOrBefore: noon)
        let claims = ResponseSignature(body: [1], issued: noon, lifetime: .days(1), batch: release)
        let header = try claims.header(signedWith: key)
        func check(_ header: String, body: [UInt8] = [1], batch: ReleaseTime? = nil, at time: Instant? = nil) throws {
            try ResponseSignature(header: header, key: key.verifyingKey, at: time ?? noon)
                .check(covers: body, batch: batch ?? release)
        }
        try check(header)
        let payload = header.split(separator: ".")[1]
        let unsigned = Array(#"{"alg":"none"}"#.utf8).base64URL + ".\(payload)"
        let symmetric = Array(#"{"alg":"HS256"}"#.utf8).base64URL + ".\(payload)"
        let mac = SHA256.hmac(key: Array(key.verifyingKey.pem.utf8), message: Array(symmetric.utf8)).bytes.base64URL
        for forged in [unsigned + ".", unsigned, "\(symmetric).\(mac)", try claims.header(signedWith: SigningKey())] {
            #expect(throws: Failure.self) { try check(forged) }
        }
        #expect(throws: Failure.self) { try check(header, body: [2]) }
        #expect(throws: Failure.self) { try check(header, batch: release.next) }
        #expect(throws: Failure.self) { try check(header, at: noon + .days(2)) }
    }
}
