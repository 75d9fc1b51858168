/// What makes someone a close contact.
package struct ContactRule: Codable, Equatable, Sendable {
    /// How minutes add up.
    package enum Counting: String, Codable, CaseIterable, Sendable {
        case inAll = "all"
        case any24Hours = "24h"
        case calendarDay = "day"
        case unbroken
    }

    /// An encounter counts at this distance or less, and also when its distance is not known.
    package var metres: Double
    /// This many or more. With 0, any meeting counts.
    package var minutes: Int
    package var counting: Counting
    /// How long a room stays risky after the case leaves it.
    package var lingerMinutes: Int
    /// Whether being in one room counts, though the distance is not known.
    package var countsRooms: Bool
    /// Whether people are presumed to be at the classes that they are enrolled in.
    package var countsClasses: Bool
    package var countsHousemates: Bool

    package init(
        metres: Double, minutes: Int, counting: Counting, lingerMinutes: Int = 0, countsRooms: Bool = true,
        countsClasses: Bool = true, countsHousemates: Bool = true
    ) {
        self.metres = metres
        self.minutes = minutes
        self.counting = counting
        self.lingerMinutes = lingerMinutes
        self.countsRooms = countsRooms
        self.countsClasses = countsClasses
        self.countsHousemates = countsHousemates
    }
}
