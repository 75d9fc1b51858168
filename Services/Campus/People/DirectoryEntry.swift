import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaText

/// The columns of `people` that someone's details set.
struct DirectoryEntry: Equatable {
    var name = ""
    var enrolment: String?
    var casID: String?
    var email: String?
    var phone: String?
    var unit: String?

    var enrolmentKey: String? { enrolment.map(PersonDetails.key) }

    /// What a search looks in.
    var words: String { [name, enrolment, casID, email, unit].compactMap { $0 }.joined(separator: " ").folded }

    func updated(with details: PersonDetails) -> DirectoryEntry {
        var new = self
        if let given = details.enrolment {
            // A number keeps its zeros when it comes again without them.
            let isSame = PersonDetails.key(ofEnrolment: given) == enrolmentKey
            if !isSame || given.count > (enrolment ?? "").count { new.enrolment = given }
        }
        new.casID = details.casID?.lowercased() ?? casID
        new.email = details.email?.description ?? email
        new.name = details.name ?? (name.isEmpty ? new.enrolment ?? new.email ?? new.casID ?? "" : name)
        new.phone = details.phone ?? phone
        new.unit = details.unit ?? unit
        return new
    }
}

extension DirectoryEntry {
    init(_ person: Person) {
        self.init(
            name: person.name, enrolment: person.enrolment, casID: person.casID, email: person.email,
            phone: person.phone, unit: person.unit)
    }
}

extension Transaction {
    func store(_ entry: DirectoryEntry, as id: Person.ID, at now: Instant) throws {
        try execute(
            """
            UPDATE people SET name = \(entry.name), enrolment = \(entry.enrolment), enrolment_key = \(entry.enrolmentKey),
                cas_id = \(entry.casID), email = \(entry.email), phone = \(entry.phone), unit = \(entry.unit),
                words = \(entry.words), kept_from = \(now)
            WHERE id = \(id)
            """)
        try matchMeetings(naming: [entry])
    }

    /// Adds people in bulk. The caller holds the lock `tracing`, and has seen that nobody has their identifiers.
    func insert(_ entries: [DirectoryEntry], at now: Instant) throws {
        for batch in entries.batches {
            let values: [SQL] = batch.map {
                """
                (\($0.name), \($0.enrolment), \($0.enrolmentKey), \($0.casID), \($0.email), \($0.phone), \($0.unit),
                \($0.words), FALSE, \(now))
                """
            }
            try execute(
                """
                INSERT INTO people (name, enrolment, enrolment_key, cas_id, email, phone, unit, words, is_guest, kept_from)
                VALUES \(list: values)
                """)
            try matchMeetings(naming: batch)
        }
    }
}
