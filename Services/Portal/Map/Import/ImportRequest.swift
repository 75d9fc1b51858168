import CercaBase
import CercaTables

/// Some files, and what the person who brings them has settled about them. Each nil is worked out from the files.
package struct ImportRequest: Sendable {
    /// What the numbers in a table of counts are.
    package enum Counting: String, CaseIterable, Sendable {
        case new, cumulative
    }

    package let part: MapStore.Part
    package let paths: [String]
    package var table = TableOptions()
    package var level: AreaLevel?
    package var kind: CaseKind?
    package var counting: Counting?
    /// Whether rows for the same area and day add up, as in a table broken down by age.
    package var addsRepeats = false
    package var idProperty: String?
    package var nameProperty: String?
    package var parentProperty: String?
    /// What the page calls the populations' source.
    package var label: String?
    /// For each file.
    package var rejectionLimit: Int?
    package var isDryRun = false
    var isInvented = false
    /// For an import that nobody watches: it must not take the map back to an earlier day.
    var refusesOlder = false
    /// Told a file's name and how much of it has been read. Throwing ends the import.
    package var progress: @Sendable (String, Double) throws -> Void = { _, _ in }

    package init(_ part: MapStore.Part, paths: [String]) {
        self.part = part
        self.paths = paths
    }

    /// The files' names without their folders, which are nobody else's business.
    var source: String {
        paths.map { String($0.split(separator: "/").last ?? "") }.joined(separator: ", ")
    }

    func open(_ path: String, anyOf shapes: [[Column]]) throws(Failure) -> TableReader {
        var options = table
        options.allowsMixedEncodings = true
        return try TableReader(path: path, anyOf: shapes, options: options)
    }
}
