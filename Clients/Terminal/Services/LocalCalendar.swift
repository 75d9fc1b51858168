import CercaBase
import CercaText
import Glibc

/// Dates and times of day as the user's own clock shows them.
enum LocalCalendar {
    static var today: UTCDay {
        var (seconds, local) = (time(nil), tm())
        localtime_r(&seconds, &local)
        return Instant(seconds: Int64(seconds + local.tm_gmtoff)).day
    }

    /// Today first.
    static func lastDays(_ count: Int) -> [(value: UTCDay, name: Phrase)] {
        let today = today
        return (0..<count).map { (today.advanced(by: -$0), Phrase(day: today.advanced(by: -$0), daysAgo: $0)) }
    }

    /// Reads `9`, `9:30`, `09.30` or `9h30`.
    static func instant(_ text: String, on day: UTCDay) -> Instant? {
        let parts = text.trimmed.split { ":.h".contains($0) }.map { Int32($0) }
        guard (1...2).contains(parts.count), let hour = parts[0], let minute = parts.count == 2 ? parts[1] : 0,
            (0..<24).contains(hour), (0..<60).contains(minute)
        else { return nil }
        let date = day.components
        var local = tm()
        (local.tm_year, local.tm_mon, local.tm_mday) = (Int32(date.year - 1900), Int32(date.month - 1), Int32(date.day))
        (local.tm_hour, local.tm_min, local.tm_isdst) = (hour, minute, -1)
        return Instant(seconds: Int64(mktime(&local)))
    }
}
