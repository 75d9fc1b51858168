import CercaBase
import CercaCampusAPI
import CercaStorage

/// Something that one contact must be told.
struct NoticeDraft {
    let kind: HealthNotice.Kind
    let person: Person.ID
    let contact: Int
    let letter: Int
    /// The contact's last day. For a release, it is the day that they had been given.
    let until: UTCDay
}

extension NoticeDraft {
    /// Of a row of `contacts`.
    init(_ kind: HealthNotice.Kind, about row: Row, until: UTCDay) throws {
        try self.init(
            kind: kind, person: row.get("person_id"), contact: row.get("id"), letter: row.get("letter_id"), until: until
        )
    }
}
