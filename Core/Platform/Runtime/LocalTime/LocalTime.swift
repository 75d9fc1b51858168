import CercaBase
import FoundationEssentials
import FoundationInternationalization

/// The clocks and calendar of one place. A `UTCDay` here is only a date: ask `start(of:)` when it begins.
package struct LocalTime: Sendable {
    package static let utc = LocalTime(zone: .gmt)

    private let zone: TimeZone

    private init(zone: TimeZone) {
        self.zone = zone
    }

    /// `name` is one such as `America/Sao_Paulo`.
    package init?(name: String) {
        guard let zone = TimeZone(identifier: name) else { return nil }
        self.zone = zone
    }

    package var name: String { zone.identifier == "GMT" ? "UTC" : zone.identifier }

    /// Such as `Brasilia Standard Time`. Static linking keeps the zones' data only in a program that calls a formatter.
    package var title: String { zone.localizedName(for: .standard, locale: Locale(identifier: "en")) ?? name }

    /// How far ahead of UTC the clocks are.
    package func offset(at instant: Instant) -> Duration {
        .seconds(zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(instant.seconds))))
    }

    package func day(of instant: Instant) -> UTCDay { (instant + offset(at: instant)).day }

    /// What the clocks show, as a time since midnight.
    package func timeOfDay(at instant: Instant) -> Duration {
        let shown = instant + offset(at: instant)
        return shown - shown.day.start
    }

    package func start(of day: UTCDay) -> Instant { instant(on: day, at: .zero) }

    package func instant(on day: UTCDay, at timeOfDay: Duration) -> Instant { instant(showing: day.start + timeOfDay) }

    /// When the clocks show what a clock in UTC shows at `clock`. Of a time that comes twice it is the first, and a time
    /// that is skipped is read as if the clocks had not yet moved.
    package func instant(showing clock: Instant) -> Instant {
        let candidates = [clock - .days(1), clock + .days(1)].map { clock - offset(at: $0) }
        return candidates.first { $0 + offset(at: $0) == clock } ?? clock - offset(at: clock - .days(1))
    }
}

extension UTCDay {
    /// From 1 for Monday to 7 for Sunday.
    package var weekday: Int { ((number + 3) % 7 + 7) % 7 + 1 }
}
