import CercaCampusAPI
import CercaStorage

// Placeholder: the contacts feature fills these in, in files of its own, and keeps the signatures.

package struct Contacts: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// The tracer calls this, under its lock, when a case's findings have changed or its row in `traces` has come or
    /// gone. The health feature calls it when a profile's days at home change.
    func settle(case id: Int, in transaction: Transaction) throws {}
}

extension Transaction {
    /// When two records turn out to be of one person.
    func moveContacts(from old: Person.ID, to new: Person.ID) throws {}
}
