import CercaBase
import CercaLocalTime

/// When a room is open, in minutes since midnight on the campus's clocks.
struct OpeningHours: Sendable {
    private static let day = 24 * 60

    private let opens: Int
    /// Past a day's minutes, if it is on the next day.
    private let closes: Int

    /// Nil for a room that never closes.
    init?(opens: Int?, closes: Int?) {
        let (opens, closes) = (opens ?? 0, closes ?? Self.day)
        guard opens % Self.day != closes % Self.day else { return nil }
        self.opens = opens
        self.closes = closes < opens ? closes + Self.day : closes
    }

    func isOpen(at instant: Instant, in place: LocalTime) -> Bool {
        spells(around: instant, in: place).contains { $0.opening <= instant && instant < $0.closing }
    }

    func closing(after instant: Instant, in place: LocalTime) -> Instant? {
        spells(around: instant, in: place).map(\.closing).first { $0 > instant }
    }

    private func spells(around instant: Instant, in place: LocalTime) -> [(opening: Instant, closing: Instant)] {
        let today = place.day(of: instant)
        return [today.advanced(by: -1), today, today.next].map {
            (place.instant(on: $0, at: .minutes(opens)), place.instant(on: $0, at: .minutes(closes)))
        }
    }

    /// Reads `HH:MM`, up to `24:00`.
    static func minutes(in text: String) -> Int? {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false).map { UInt8($0).map(Int.init) }
        guard parts.count == 2, let hour = parts[0], let minute = parts[1], minute < 60 else { return nil }
        return hour * 60 + minute <= day ? hour * 60 + minute : nil
    }

    static func text(of minutes: Int) -> String {
        "\((minutes / 60 % 24).padded(to: 2)):\((minutes % 60).padded(to: 2))"
    }
}
