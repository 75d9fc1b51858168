private let monthNames = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
private let weekdayNames = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"]

extension Instant {
    /// Reads the form that HTTP senders must use: `Sun, 01 Mar 2026 09:30:00 GMT`.
    package init?(httpDate text: String) {
        let words = text.split(separator: " ")
        guard words.count == 6, words[5] == "GMT", let month = monthNames.firstIndex(of: String(words[2])) else {
            return nil
        }
        self.init(iso8601: "\(words[3])-\((month + 1).padded(to: 2))-\(words[1])T\(words[4])Z")
    }

    package var httpDate: String {
        let date = day.components
        let year = date.year.padded(to: 4)
        let weekday = weekdayNames[(day.number % 7 + 7) % 7]
        return "\(weekday), \(date.day.padded(to: 2)) \(monthNames[date.month - 1]) \(year) \(timeOfDay) GMT"
    }
}
