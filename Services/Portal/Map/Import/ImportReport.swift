import CercaBase
import CercaTables

/// What an import found. Rows, or features, read are always those accepted, duplicate and rejected.
package struct ImportReport: Codable, Sendable {
    package var read = 0
    package var accepted = 0
    package var duplicate = 0
    package var rejected = 0
    /// Why the first few were rejected.
    package var problems: [String] = []
    /// What was assumed or left out.
    package var notes: [String] = []

    package var states: Int?
    package var municipalities: Int?
    package var population: Int?

    package var confirmed: Int?
    package var suspected: Int?
    package var negative: Int?
    package var deaths: Int?
    /// Confirmed cases that belong to no area on the map.
    package var unassigned: Int?
    package var firstDay: UTCDay?
    package var lastDay: UTCDay?

    /// False for a dry run, and when the map already had exactly this.
    package var changed = false

    package subscript(kind: CaseKind) -> Int? {
        get { self[keyPath: Self.total(of: kind)] }
        set { self[keyPath: Self.total(of: kind)] = newValue }
    }

    private static func total(of kind: CaseKind) -> WritableKeyPath<ImportReport, Int?> {
        switch kind {
        case .confirmed: \.confirmed
        case .suspected: \.suspected
        case .negative: \.negative
        case .deaths: \.deaths
        }
    }

    mutating func add(_ intake: Intake) {
        read += intake.read
        accepted += intake.accepted
        duplicate += intake.duplicate
        rejected += intake.rejected
        problems += intake.problems
    }
}
