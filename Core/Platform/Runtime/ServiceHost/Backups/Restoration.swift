import CercaBase
import CercaStorage

/// What a service is told when its store has been filled from a backup, before anything is served from it.
package struct Restoration: Sendable {
    /// Something that a service did or found, for the operator.
    package struct Note: Sendable {
        /// The count's name in JSON.
        let key: String
        let count: Int
        /// Shown unless the count is 0.
        let text: String

        package init(_ key: String, _ count: Int, _ text: String) {
            self.key = key
            self.count = count
            self.text = text
        }
    }

    package let takenAt: Instant
    /// The last moment at which the lost system can have run.
    package let stoppedAt: Instant
    /// How far a counter must leap, to pass every id that may have been given since the backup.
    package let skippedIDs: Int64
    /// The store that is about to be deleted, if it can still be read. It must not be written to.
    package let replaced: Database?
}
