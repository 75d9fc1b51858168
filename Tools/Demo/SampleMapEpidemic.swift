import CercaBase
import Glibc

/// Two waves that roll across the island. One district never reports, and a few cases have no district.
struct SampleEpidemic {
    private static let days = 100
    /// Each wave's origin, the day of its peak there, and its daily cases per 100,000 at that peak.
    private static let waves: [(origin: SIMD2<Double>, peak: Double, height: Double)] = [
        ([-7.5, 1], 22, 24), ([3, -3.5], 93, 27),
    ]

    private let districts: [SampleIsland.District]
    private let random = RandomSource(seed: 11)

    init(_ districts: [SampleIsland.District]) {
        self.districts = districts
    }

    func table(through last: UTCDay) -> String {
        let dates = (0..<Self.days).map { last.advanced(by: $0 + 1 - Self.days).description }
        var table = "area,date,cases,suspected,negative,deaths\n"
        for (index, district) in districts.enumerated() where index != districts.count * 3 / 4 {
            let size = Double(district.population) / 100_000 * (0.65 + 0.7 * random.fraction())
            for (day, date) in dates.enumerated() {
                let expected = size * rate(at: district.centre, on: day)
                let deaths = 0.02 * size * rate(at: district.centre, on: day - 12)
                let counts = [expected, 0.3 * expected, 2.2 * expected + 3 * size, deaths].map(draw)
                table += "\(district.id),\(date),\(counts.map(String.init).joined(separator: ","))\n"
            }
        }
        return table + dates.map { "unknown,\($0),\(draw(1.2)),0,\(draw(2)),0\n" }.joined()
    }

    private func rate(at place: SIMD2<Double>, on day: Int) -> Double {
        let waves = Self.waves.map { wave in
            let distance = place.distance(to: wave.origin)
            let lateness = (Double(day) - wave.peak - 1.7 * distance) / 13
            return wave.height * exp(-distance / 6 - lateness * lateness)
        }
        // Fewer people are seen at weekends.
        return waves.reduce(0.1, +) * (day % 7 >= 5 ? 0.75 : 1.1)
    }

    private func draw(_ expected: Double) -> Int {
        Int(expected * (0.6 + 0.8 * random.fraction()) + random.fraction())
    }
}
