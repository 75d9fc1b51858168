import CercaBase

/// Who was in a room, for the health office.
package struct Attendance: Codable, Sendable {
    package struct Entry: Codable, Sendable {
        package let person: Person
        package let stay: Stay

        package init(person: Person, stay: Stay) {
            self.person = person
            self.stay = stay
        }
    }

    package let room: Room
    /// In order of arrival.
    package let entries: [Entry]
    package let hasMore: Bool

    package init(room: Room, entries: [Entry], hasMore: Bool) {
        self.room = room
        self.entries = entries
        self.hasMore = hasMore
    }
}

/// Where someone was and whom they met, the latest first, for the health office.
package struct Whereabouts: Codable, Sendable {
    package struct Encounter: Codable, Sendable {
        /// Nil if what they typed matches nobody.
        package let person: Person.ID?
        package let name: String
        package let start: Instant
        package let end: Instant
        package let metres: Double?
        /// `scan`, `hand` or `import`.
        package let source: String
        package let reporter: Person.ID?

        package init(
            person: Person.ID?, name: String, start: Instant, end: Instant, metres: Double?, source: String,
            reporter: Person.ID?
        ) {
            self.person = person
            self.name = name
            self.start = start
            self.end = end
            self.metres = metres
            self.source = source
            self.reporter = reporter
        }
    }

    package let person: Person
    package let stays: [Stay]
    package let encounters: [Encounter]
    /// Whether either list goes on.
    package let hasMore: Bool

    package init(person: Person, stays: [Stay], encounters: [Encounter], hasMore: Bool) {
        self.person = person
        self.stays = stays
        self.encounters = encounters
        self.hasMore = hasMore
    }
}
