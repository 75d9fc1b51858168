import CercaBase

/// A course or a residence, in a list of them.
package struct Grouping: Codable, Equatable, Sendable {
    package let name: String
    package let people: Int
    /// Its rows in the timetable. A residence has none.
    package let classes: Int

    package init(name: String, people: Int, classes: Int) {
        self.name = name
        self.people = people
        self.classes = classes
    }
}

/// Someone's place in a course or a residence. A missing day is no bound.
package struct GroupMember: Codable, Equatable, Sendable {
    package let group: String
    package let person: Person.ID
    package let name: String
    package let enrolment: String?
    package let firstDay: UTCDay?
    package let lastDay: UTCDay?

    package init(
        group: String, person: Person.ID, name: String, enrolment: String?, firstDay: UTCDay?, lastDay: UTCDay?
    ) {
        self.group = group
        self.person = person
        self.name = name
        self.enrolment = enrolment
        self.firstDay = firstDay
        self.lastDay = lastDay
    }
}

/// A course's weekly class.
package struct WeeklyClass: Codable, Equatable, Sendable {
    package let id: Int
    package let room: String?
    /// From 1 for Monday.
    package let weekday: Int
    /// On the campus's clocks, as `08:20`.
    package let starts: String
    package let ends: String
    package let firstDay: UTCDay?
    package let lastDay: UTCDay?

    package init(
        id: Int, room: String?, weekday: Int, starts: String, ends: String, firstDay: UTCDay?, lastDay: UTCDay?
    ) {
        self.id = id
        self.room = room
        self.weekday = weekday
        self.starts = starts
        self.ends = ends
        self.firstDay = firstDay
        self.lastDay = lastDay
    }
}

/// What to remove of a course or a residence: one person, one class, or with neither, all of it.
package struct GroupRemoval: Codable, Sendable {
    package let name: String
    package let person: Person.ID?
    package let lesson: Int?

    package init(name: String, person: Person.ID? = nil, lesson: Int? = nil) {
        self.name = name
        self.person = person
        self.lesson = lesson
    }
}
