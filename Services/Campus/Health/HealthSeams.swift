import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaStorage

// Placeholder: the health feature fills these in, in files of its own, and keeps the signatures.

/// What a laboratory says of one sample.
package struct LabResult: Sendable {
    package enum Reading: String, Codable, CaseIterable, Sendable {
        case positive, negative, inconclusive
    }

    /// An enrolment number, CAS id or mail address, as the laboratory wrote it.
    package var person: String
    package var name: String?
    package var sampleID: String?
    package var sampledOn: UTCDay
    package var onset: UTCDay?
    package var test: String?
    package var reading: Reading
    /// A disease profile's id. With nil it is the one in use.
    package var profile: String?
}

package struct Results: Sendable {
    package enum Outcome: Equatable, Sendable {
        case duplicate
        /// It matches nobody, and waits in the queue.
        case unmatched
        /// `isCorrection` if it replaced what was held for that sample.
        case recorded(Person.ID, isCorrection: Bool)
    }

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Throws a `Mistake`, having changed nothing, for a result that cannot be right.
    package func record(_ result: LabResult, by actor: Actor, in transaction: Transaction) throws -> Outcome {
        .unmatched
    }

    /// After people are added or changed: gives waiting results to those whom they now match, and says how many.
    @discardableResult
    package func matchWaiting(in transaction: Transaction) throws -> Int { 0 }
}

package struct Standings: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    package func standing(of person: Person.ID, on day: UTCDay, in transaction: Transaction) throws -> Standing {
        .free
    }

    /// Everyone who must stay home that day.
    package func atHome(on day: UTCDay, in transaction: Transaction) throws -> [Person.ID: Standing] { [:] }
}

extension Transaction {
    /// When two records turn out to be of one person.
    func moveHealth(from old: Person.ID, to new: Person.ID) throws {}
}
