import CercaBase
import GAEN

/// Builds the configurations and matches of the risk tests.
protocol RiskFixture {}

extension RiskFixture {
    var today: UTCDay { UTCDay(number: 20_000) }
    var noon: Instant { today.start + .hours(12) }
    var evening: Instant { today.start + .hours(22) }

    func configuration(_ fields: String) throws -> RiskConfiguration {
        try RiskConfiguration(json: Array("{\(fields)}".utf8))
    }

    func sighting(at time: Instant, dB: Int = 45, since: Int? = 60) -> MatchedSighting {
        MatchedSighting(time: time, rssi: Int8(-dB), transmitPower: 0, secondsSinceLastScan: since)
    }

    /// One sighting a minute.
    func minutes(_ count: Int, from start: Instant? = nil, dB: Int = 45, since: Int? = 60) -> [MatchedSighting] {
        (0..<count).map { sighting(at: (start ?? noon) + .minutes($0), dB: dB, since: since) }
    }

    /// Matches with one `id` have one key.
    func match(
        _ sightings: [MatchedSighting], id: UInt64 = 1, risk: Int = 0, type: ReportType? = .confirmedTest,
        onset: Int? = nil, variant: Int? = nil, isRevised: Bool = false
    ) -> KeyMatch {
        let key = DiagnosisKey(
            key: TemporaryKey(day: today, random: RandomSource(seed: id)), transmissionRisk: risk, reportType: type,
            daysSinceOnset: onset, variant: variant)
        return KeyMatch(key: key, isRevised: isRevised, sightings: sightings)
    }
}
