import CercaBase
import CercaCampusAPI
import CercaTables

/// A file to import, and how.
package struct ImportRequest: Sendable {
    package enum Source: Sendable {
        case path(String)
        case bytes([UInt8], name: String)
    }

    package let kind: ImportKind
    package let source: Source
    package var isDryRun = false
    package var table = TableOptions()
    /// For times that name no zone. With nil they are the campus's own.
    package var utcOffset: Duration?
    /// For the classes, enrolments and residences that give no days of their own.
    package var term = Term()
    /// Whether what is held for the term, and is not in the file, goes.
    package var replaces = false
    /// The most rejected rows with which the others are still imported.
    package var rejectionLimit: Int?
    package var rowLimit = ImportLimits.rows
    /// Whether the summary may say anything of anyone's health.
    package var showsHealth = true
    /// Is told the stage, and how far it has come from 0 to 1.
    package var progress: @Sendable (String, Double) -> Void = { _, _ in }

    package init(_ kind: ImportKind, from source: Source) {
        self.kind = kind
        self.source = source
    }
}

/// A run of days, both included. A missing one is no bound.
package struct Term: Hashable, Sendable {
    package var first: UTCDay?
    package var last: UTCDay?

    package init(first: UTCDay? = nil, last: UTCDay? = nil) {
        self.first = first
        self.last = last
    }

    var isEmpty: Bool { Self.isBefore(last, first) }

    func overlaps(_ other: Term) -> Bool { !Self.isBefore(last, other.first) && !Self.isBefore(other.last, first) }

    func begins(before day: UTCDay) -> Bool { first.map { $0 < day } ?? true }

    private static func isBefore(_ last: UTCDay?, _ first: UTCDay?) -> Bool {
        guard let last, let first else { return false }
        return last < first
    }
}

package enum ImportLimits {
    /// Of stays, encounters or enrolments.
    package static let rows = 1_000_000
    /// Of people, classes or residences.
    static let directoryRows = 200_000
    static let roomRows = 20_000
    /// Each may open a case, which is traced at once.
    static let resultRows = 20_000
    /// Past this many the reading stops, so that every rejected row can be named.
    static let rejectedRows = 10_000
    /// In characters, as on the forms that edit the same things.
    static let text = 200
    static let code = 100
    static let roomCode = 60
    static let phone = 40
    /// Through a page or the API, whose answer must come before the request's deadline.
    static let uploadBytes = 10 << 20
    static let uploadRows = 200_000
}
