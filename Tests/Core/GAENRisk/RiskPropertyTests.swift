import CercaBase
import GAEN
import Testing

struct RiskPropertyTests: RiskFixture {
    private let random = RandomSource(seed: 7)

    private func pick<Value>(_ values: Value...) -> Value {
        values[random.integer(in: 0...values.count - 1)]
    }

    private func anyTime() -> Instant {
        let near = noon + .milliseconds(random.integer(in: -200_000...200_000))
        return pick(near, near, noon, near - .days(3), Instant(milliseconds: .min), Instant(milliseconds: .max))
    }

    private func anyNumber() -> Int? { pick(nil, .min, -1, 0, 1, 7, 60, 300, .max) }

    private func anyMatch(id: Int) -> KeyMatch {
        let sightings = (0..<random.integer(in: 0...12)).map { _ in
            MatchedSighting(
                time: anyTime(), rssi: pick(.min, -71, -55, -20, 0, .max), transmitPower: pick(.min, 0, 0, .max),
                calibrationConfidence: pick(.lowest, .high), secondsSinceLastScan: anyNumber())
        }
        return match(
            sightings, id: UInt64(id), risk: anyNumber() ?? 0, type: ReportType(rawValue: random.integer(in: 0...6)),
            onset: anyNumber(), variant: anyNumber(), isRevised: pick(true, false))
    }

    private func anyConfiguration() throws -> RiskConfiguration {
        let levels = ["attenuation", "daysSinceLastExposure", "duration", "transmissionRisk"].map { name in
            "\"\(name)LevelValues\": \((0..<8).map { _ in pick(0, 1, 8) })"
        }
        let weights = ["immediateDuration", "otherDuration", "infectiousnessStandard", "reportTypeConfirmedTest"].map {
            "\"\($0)Weight\": \(pick(0, 1e-300, 33.3, 250))"
        }
        let others = [
            "\"scoring\": \"\(pick("v1", "v2"))\"", "\"minimumRiskScore\": \(pick(0, 0, 255))",
            "\"attenuationDurationThresholds\": \(pick([0, 1], [0, 254, 255], [50, 70]))",
            "\"reportTypeNoneMap\": \(pick(0, 1, 4))", "\"daysSinceLastExposureThreshold\": \(pick(0, 1, 14))",
        ]
        return try configuration((levels + weights + others).joined(separator: ","))
    }

    @Test func `extreme configurations and sightings give results within range`() throws {
        for _ in 0..<200 {
            let rules = try anyConfiguration()
            let matches = (0..<5).map { _ in anyMatch(id: random.integer(in: 1...4)) }
            let now = anyTime()
            #expect(try RiskConfiguration(json: rules.json) == rules)
            for exposure in rules.exposureInfo(for: matches, now: now) {
                #expect((0...1800).contains(exposure.duration) && (0...4096).contains(exposure.totalRiskScoreFullRange))
            }
            for scan in rules.exposureWindows(for: matches, random: random).flatMap(\.scanInstances) {
                #expect((0...300).contains(scan.secondsSinceLastScan))
                #expect((scan.minimumAttenuation...255).contains(scan.typicalAttenuation))
            }
            let summary = rules.summary(for: matches, now: now)
            #expect(try JSON.decode(ExposureSummary.self, from: JSON.encode(summary)) == summary)
            #expect(rules.exposureDays(for: matches, today: now.day).count <= 15)
        }
    }

    @Test func `a damaged configuration is refused or usable`() {
        let original = RiskConfiguration.standard.json
        for _ in 0..<500 {
            var json = original
            json[random.integer(in: 0...json.count - 1)] = pick(random.bytes(1)[0], 0x2D, 0x30, 0x39, 0x65)
            guard let rules = try? RiskConfiguration(json: json) else { continue }
            #expect(rules.summary(for: [anyMatch(id: 1)], now: noon).matchedKeyCount <= 1)
        }
    }

    /// https://github.com/corona-warn-app/cwa-server/issues/640
    @Test func `the order of keys and sightings changes nothing`() throws {
        for _ in 0..<50 {
            let rules = try anyConfiguration()
            let matches = (1...8).map(anyMatch)
            let shuffled = random.shuffled(matches).map {
                KeyMatch(key: $0.key, isRevised: $0.isRevised, sightings: random.shuffled($0.sightings))
            }
            #expect(rules.exposureInfo(for: shuffled, now: noon) == rules.exposureInfo(for: matches, now: noon))
            #expect(rules.summary(for: shuffled, now: noon) == rules.summary(for: matches, now: noon))
            let windows = [matches, shuffled].map { rules.exposureWindows(for: $0, random: RandomSource(seed: 1)) }
            #expect(windows[0] == windows[1])
        }
    }
}
