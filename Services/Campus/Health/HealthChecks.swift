import CercaBase
import CercaCampusAPI
import CercaPages
import CercaText

/// The limits that the health rules share.
enum HealthChecks {
    static let earliestDay = UTCDay(number: 10_957)
    /// How far back someone may date their own test or symptoms.
    static let selfReportDays = 30

    static func require(_ day: UTCDay?, in range: ClosedRange<UTCDay>, field: String) throws(Mistake) {
        guard let day, !range.contains(day) else { return }
        let (first, last) = (range.lowerBound, range.upperBound)
        let message = Phrase(
            en: "Give a date from \(first) to \(last).", es: "Indica una fecha entre \(first) y \(last).",
            pt: "Informe uma data entre \(first) e \(last).")
        throw Mistake(message, field: field)
    }

    static func require(_ number: Int, in range: ClosedRange<Int>, field: String) throws(Mistake) {
        guard !range.contains(number) else { return }
        let (low, high) = (range.lowerBound, range.upperBound)
        let message = Phrase(
            en: "Give a whole number from \(low) to \(high).", es: "Indica un número entero de \(low) a \(high).",
            pt: "Informe um número inteiro de \(low) a \(high).")
        throw Mistake(message, field: field)
    }

    /// Trimmed, and nil if that leaves nothing.
    static func line(_ text: String?, limit: Int, field: String) throws(Mistake) -> String? {
        guard let text = text?.trimmed, !text.isEmpty else { return nil }
        try Mistake.checkLine(text, limit: limit, field: field)
        return text
    }

    static func reason(_ text: String) throws(Mistake) -> String {
        try Mistake.checkLine(text.trimmed, limit: 500, field: "reason")
        return text.trimmed
    }

    /// The sample with its texts trimmed, if all its dates are among `days`.
    static func sample(_ sample: TestSample, within days: ClosedRange<UTCDay>) throws(Mistake) -> TestSample {
        try require(sample.sampledOn, in: days, field: "sampledOn")
        let earliestOnset = max(days.lowerBound, sample.sampledOn.advanced(by: -90))
        let latestOnset = min(days.upperBound, sample.sampledOn.advanced(by: 90))
        try require(sample.onset, in: earliestOnset...latestOnset, field: "onset")
        var clean = sample
        clean.test = try line(sample.test, limit: 200, field: "test")
        clean.sampleID = try line(sample.sampleID, limit: 100, field: "sampleID")
        return clean
    }
}

extension Campus {
    /// The days that a laboratory or an officer may name.
    var reportableDays: ClosedRange<UTCDay> { min(HealthChecks.earliestDay, today)...today }

    var selfReportableDays: ClosedRange<UTCDay> { today.advanced(by: -HealthChecks.selfReportDays)...today }
}
