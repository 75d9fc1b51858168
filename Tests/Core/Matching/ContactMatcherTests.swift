import CercaBase
import CercaMatching
import DP3T
import Testing

struct ContactMatcherTests {
    private static let today = UTCDay(number: 19_000)

    private func plainMatches(of batch: Batch, among contacts: [Contact]) -> [(DayKey, [Contact])] {
        let days = Dictionary(grouping: contacts.filter { $0.date < batch.releaseTime.instant }, by: \.date.day)
            .mapValues { Dictionary(grouping: $0, by: \.ephID) }.sorted { $0.key < $1.key }
        return batch.keys.compactMap { key in
            let found = days.filter { $0.key >= key.day }.flatMap { day, heard in
                key.advanced(to: day).ephIDs.flatMap { heard[$0] ?? [] }
            }
            return found.isEmpty ? nil : (key, found)
        }
    }

    @Test(arguments: [0, 1, 2, 15, 16, 17, 40])
    func `every path finds what plain derivation does, whatever the keys' ages`(count: Int) {
        let random = RandomSource(seed: UInt64(count))
        let keys = (0..<count).map { _ in
            DayKey(day: Self.today.advanced(by: random.integer(in: -9...1)), random: random)
        }
        let contacts = (keys + keys + keys).map { key in
            // Some days have no contact; some contacts are on the wrong day, or after the release.
            let day = Self.today.advanced(by: [-7, -6, -3, 0, 1][random.integer(in: 0...4)])
            let sent = key.advanced(to: day.advanced(by: random.integer(in: 0...4) == 0 ? -1 : 0))
            return Contact(
                date: day.start + .hours(2 * random.integer(in: 0...11)),
                ephID: sent.ephIDs[random.integer(in: 0...95)],
                nearWindows: 1, heardWindows: 2)
        }
        let batch = Batch(releaseTime: ReleaseTime(atOrBefore: Self.today.start + .hours(12)), keys: keys)
        let expected = plainMatches(of: batch, among: contacts)
        #expect(count < 15 || (1..<count).contains(expected.count))
        for path in MatchPath.allCases {
            let matches = ContactMatcher(contacts: contacts, path: path).matches(in: batch)
            #expect(matches.map(\.key) == expected.map(\.0))
            #expect(matches.map(\.contacts) == expected.map(\.1))
        }
    }

    @Test(arguments: [1, 3])
    func `a batch shared among cores keeps its order, decoded whole or in pieces`(cores: Int) throws {
        let random = RandomSource(seed: 1)
        let keys = (0..<2100).map { DayKey(day: Self.today.advanced(by: -($0 % 3)), random: random) }
        let met = [0, 511, 1023, 1024, 1600, 2099].map { keys[$0] }
        let contacts = met.map {
            Contact(
                date: Self.today.start, ephID: $0.advanced(to: Self.today).ephIDs[5], nearWindows: 1, heardWindows: 1)
        }
        let batch = Batch(releaseTime: ReleaseTime(after: Self.today.start), keys: keys)
        let matcher = ContactMatcher(contacts: contacts, cores: cores)
        #expect(matcher.matches(in: batch).map(\.key) == met)
        #expect(try matcher.outcome(ofProtobuf: batch.protobuf) == matcher.outcome(of: batch))
    }

    @Test func `a damaged batch fares the same in pieces as whole`() {
        let random = RandomSource(seed: 2)
        let keys = [-90, 0, -91].map { DayKey(day: Self.today.advanced(by: $0), random: random) }
        let contact = Contact(date: Self.today.start, ephID: keys[1].ephIDs[0], nearWindows: 1, heardWindows: 1)
        let matcher = ContactMatcher(contacts: [contact])
        let original = Batch(releaseTime: ReleaseTime(after: Self.today.start), keys: keys).protobuf
        for bytes in [original] + (0..<300).map({ _ in random.mutate(original) }) {
            #expect((try? matcher.outcome(ofProtobuf: bytes)) == (try? Batch(protobuf: bytes)).map(matcher.outcome))
        }
    }
}
