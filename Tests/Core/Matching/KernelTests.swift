import CercaBase
import CercaMatching
import DP3T
import GAEN
import Testing

/// The kernel by itself, since the matchers' confirmation would hide any key that it reported wrongly.
struct KernelTests {
    private func records(_ keys: [TemporaryKey]) throws -> [KeyRecord] {
        let export = Export(
            start: Instant(seconds: 0), end: Instant(seconds: 1), region: "", keys: keys.map { DiagnosisKey(key: $0) })
        return try ExportReader(ExportFile(bytes: export.contents(naming: [])), trusting: .unchecked).nextRecords()
            ?? []
    }

    @Test(arguments: 0...40 as ClosedRange<UInt64>)
    func `every path picks the GAEN keys that plain derivation does`(seed: UInt64) throws {
        let random = RandomSource(seed: seed)
        var heard = (0..<random.integer(in: 0...300)).map { _ in random.bytes(16) }
        var expected: Set<TemporaryKey> = []
        // The seed is also the number of keys, so that every partial batch is met.
        let keys = try (0..<seed).map { _ in
            let start = [0, 2_736_000, 0xFF_FFC0, Int(Int32.max) - 300][random.integer(in: 0...3)]
            let period = random.integer(in: 0...2) == 0 ? 144 : random.integer(in: 1...144)
            let first = IntervalNumber(start + random.integer(in: 1...144))
            let key = try #require(TemporaryKey(bytes: random.bytes(16), start: first, period: period))
            let offset = [-1, 0, period - 1, period, random.integer(in: 0...143)][random.integer(in: 0...4)]
            heard.append(key.identifier(at: first.advanced(by: offset)).bytes)
            if (0..<period).contains(offset) { expected.insert(key) }
            return key
        }
        let filter = IdentifierFilter(identifiers: heard)
        for path in MatchPath.allCases {
            #expect(Set(filter.suspects(among: try records(keys), using: path).compactMap(\.key?.key)) == expected)
        }
    }

    @Test(arguments: MatchPath.allCases)
    func `no position in a day is missed under either protocol`(path: MatchPath) throws {
        let random = RandomSource(seed: 1)
        let keys = (0..<144).map { TemporaryKey(day: UTCDay(number: 19_000 + $0 % 14), random: random) }
        let heard = keys.enumerated().map { $1.identifier(at: $1.start.advanced(by: $0)).bytes }
        #expect(IdentifierFilter(identifiers: heard).suspects(among: try records(keys), using: path).count == 144)
        #expect(IdentifierFilter(identifiers: []).suspects(among: try records(keys), using: path).isEmpty)

        let dayKeys = (0..<195).map { _ in DayKey(day: UTCDay(number: 19_000), random: random) }
        let filter = IdentifierFilter(identifiers: (0..<96).map { dayKeys[2 * $0].ephIDs[$0].bytes })
        var bytes = dayKeys.flatMap(\.bytes)
        #expect(filter.suspects(amongDayKeys: bytes, using: path) == (0..<96).map { 2 * $0 })
        path.advance(dayKeys: &bytes)
        #expect(bytes == dayKeys.flatMap(\.next.bytes))
    }

    @Test(arguments: MatchPath.allCases)
    func `identifiers chosen to collide neither hide nor fake a match`(path: MatchPath) throws {
        let keys = (0..<2).map { TemporaryKey(day: UTCDay(number: 19_000), random: RandomSource(seed: $0)) }
        let near = keys.flatMap(\.identifiers).map { identifier in
            identifier.bytes.enumerated().map { $0 == 7 ? ~$1 : $1 }
        }
        let filter = IdentifierFilter(identifiers: near + [keys[1].identifiers[77].bytes])
        #expect(filter.suspects(among: try records(keys), using: path).map(\.key?.key) == [keys[1]])
    }
}
