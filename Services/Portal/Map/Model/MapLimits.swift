/// The sizes past which the map refuses an import.
package enum MapLimits {
    /// Of one level, and the different codes in one table.
    package static let areas = 20_000
    /// From the first day of a release to its last.
    package static let days = 4000
    /// Daily figures in a release: areas times days times kinds.
    package static let figures = 40_000_000
    /// Rows of one person each, whose fingerprints are held to find repeats.
    package static let people = 50_000_000
    /// Of one area on one day.
    package static let count = 100_000_000
    package static let population = 10_000_000_000
    /// Bytes in a code or a name.
    package static let text = 200
    /// In one release.
    package static let files = 16
    /// Bytes in one upload or download, all its files together.
    package static let transfer = 2 << 30
}
