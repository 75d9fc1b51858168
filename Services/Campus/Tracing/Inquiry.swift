import CercaBase
import CercaCampusAPI

/// What the tracer is asked about one case.
package struct Inquiry: Equatable, Sendable {
    package let person: Person.ID
    package let rule: ContactRule
    package let infectious: Range<Instant>
    /// While they are known to be at home, they are not presumed to be in class.
    package let atHome: Range<Instant>?

    package init(person: Person.ID, rule: ContactRule, infectious: Range<Instant>, atHome: Range<Instant>? = nil) {
        self.person = person
        self.rule = rule
        self.infectious = infectious
        self.atHome = atHome
    }
}
