import CercaBase

/// The dashboard's counts. One that is left out is hidden, because it is under `roundedTo`.
package struct OutbreakFigures: Codable, Equatable, Sendable {
    package struct Day: Codable, Equatable, Sendable {
        package let day: UTCDay
        /// By their day 0.
        package let cases: Int?
        package let inIsolation: Int?
        package let inQuarantine: Int?

        package init(day: UTCDay, cases: Int?, inIsolation: Int?, inQuarantine: Int?) {
            self.day = day
            self.cases = cases
            self.inIsolation = inIsolation
            self.inQuarantine = inQuarantine
        }
    }

    package struct Week: Codable, Equatable, Sendable {
        package let monday: UTCDay
        package let cases: Int?

        package init(monday: UTCDay, cases: Int?) {
            self.monday = monday
            self.cases = cases
        }
    }

    /// A room or a building where infectious people have been lately.
    package struct Zone: Codable, Equatable, Sendable {
        package let building: String
        package let room: String?
        package let cases: Int
        /// Only the health office gets this and the next.
        package var minutes: Int?
        package var lastDay: UTCDay?

        package init(building: String, room: String?, cases: Int) {
            self.building = building
            self.room = room
            self.cases = cases
        }
    }

    /// Outside the health office, every count is rounded down to a multiple of this.
    package var roundedTo: Int?
    /// In the last 14 days.
    package var recentCases: Int?
    /// The oldest first, ending today.
    package var days: [Day] = []
    package var weeks: [Week] = []
    /// The most cases first. Those whose count is hidden are left out.
    package var buildings: [Zone] = []
    package var rooms: [Zone] = []

    package init() {}
}

/// One case of the contact graph.
package struct GraphCase: Codable, Equatable, Sendable {
    package let source: CaseContact.Source
    package let dayZero: UTCDay
    package var contacts = 0
    /// The cases that its contacts became afterwards.
    package var laterCases: [Int] = []
    /// The other cases that it has a contact in common with.
    package var sharesWith: [Int] = []

    package init(source: CaseContact.Source, dayZero: UTCDay) {
        self.source = source
        self.dayZero = dayZero
    }
}
