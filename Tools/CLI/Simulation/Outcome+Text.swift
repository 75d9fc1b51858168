import CercaBase
import CercaCommands
import CercaSimulator

extension Outcome {
    var text: String {
        let rows = [
            ["People", people.grouped], ["  with the app", adopters.grouped], ["Tested positive", positive.grouped],
            ["  and reported", reported.grouped], ["Handshakes", handshakes.grouped],
            ["Truly exposed", score.trulyExposed.grouped], ["Warned", warned.grouped],
            ["  rightly", score.rightlyWarned.grouped], ["  falsely", score.falseAlarms.grouped],
            ["Missed", score.missed.grouped], ["Sensitivity", percent(score.sensitivity)],
            ["False alarm rate", percent(score.falseAlarmRate)],
        ]
        return ([TextTable.render(rows, labelColumns: 1)] + (sweep.map { [Self.table($0)] } ?? []))
            .joined(separator: "\n\n")
    }

    private static func table(_ sweep: [SweepPoint]) -> String {
        let windows = Set(sweep.map(\.exposureWindows)).sorted()
        let groups = [""] + windows.flatMap { [$0.counting("window"), ""] }
        let headings = ["Below"] + windows.flatMap { _ in ["  sensitivity", "false alarms"] }
        let rows = Dictionary(grouping: sweep, by: \.attenuationThreshold).sorted { $0.key < $1.key }.map { _, points in
            [points[0].label] + points.flatMap { [percent($0.score.sensitivity), percent($0.score.falseAlarmRate)] }
        }
        return TextTable.render([groups, headings] + rows, labelColumns: 0)
    }
}

private func percent(_ fraction: Double?) -> String {
    fraction.map { "\(($0 * 1000).rounded() / 10)%" } ?? "-"
}
