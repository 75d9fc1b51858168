import CercaBase
import CercaCharts

/// How the warnings compare with the truth, among the people who are not cases.
package struct Score: Encodable, Hashable, Sendable {
    package let trulyExposed: Int
    package let rightlyWarned: Int
    package let falseAlarms: Int
    package let missed: Int
    /// The share of the exposed who were warned. Nil when nobody was exposed.
    package let sensitivity: Double?
    /// The share of the rest who were warned. Nil when everybody was exposed.
    package let falseAlarmRate: Double?

    init(warned: Set<Int>, exposed: Set<Int>, among people: Int) {
        trulyExposed = exposed.count
        rightlyWarned = warned.intersection(exposed).count
        falseAlarms = warned.count - rightlyWarned
        missed = exposed.count - rightlyWarned
        sensitivity = exposed.isEmpty ? nil : Double(rightlyWarned) / Double(exposed.count)
        falseAlarmRate = people == exposed.count ? nil : Double(falseAlarms) / Double(people - exposed.count)
    }
}

package struct Outcome: Encodable, Sendable {
    package let people: Int
    package let adopters: Int
    package let positive: Int
    package let reported: Int
    package let warned: Int
    package let handshakes: Int
    package let reportedPeople: [String]
    package let warnedPeople: [String]
    package let exposedPeople: [String]
    package let score: Score
    package let sweep: [SweepPoint]?

    init(
        people: Int, adopters: Int, positive: Int, handshakes: Int, reportedPeople: [String], warnedPeople: [String],
        exposedPeople: [String], score: Score, sweep: [SweepPoint]?
    ) {
        self.people = people
        self.adopters = adopters
        self.positive = positive
        self.handshakes = handshakes
        self.reportedPeople = reportedPeople
        self.warnedPeople = warnedPeople
        self.exposedPeople = exposedPeople
        self.score = score
        self.sweep = sweep
        reported = reportedPeople.count
        warned = warnedPeople.count
    }

    /// The sweep as SVG, for the chosen number of windows.
    package var chart: String? {
        guard let sweep, let windows = sweep.first(where: \.isChosen)?.exposureWindows else { return nil }
        let line = LineChart.Series(
            "\(windows.counting("near window")) a day",
            points: sweep.filter { $0.exposureWindows == windows }.map {
                .init(
                    x: $0.score.falseAlarmRate ?? 0, y: $0.score.sensitivity ?? 0, label: $0.label,
                    isHighlighted: $0.isChosen)
            })
        return LineChart(
            title: "Sensitivity against false alarms",
            summary: "Each point is an attenuation threshold, for \(people) people of whom \(reported) reported.",
            x: .init("Not exposed, but warned", unit: .percent), y: .init("Exposed, and warned", unit: .percent),
            series: [line]
        ).svg
    }
}
