import CercaBase
import DP3T

/// Finds which contacts were with the people whose DP-3T keys are in a batch.
public struct ContactMatcher: Sendable {
    /// A published key and the contacts made with its owner.
    public struct Match: Hashable, Sendable {
        public let key: DayKey
        public let contacts: [Contact]
    }

    private let contacts: [Contact]

    public init(contacts: [Contact]) {
        self.contacts = contacts
    }

    public func matches(in batch: Batch) -> [Match] {
        // Once a key is public anyone can send its identifiers, so only contacts from before the release count.
        let eligible = contacts.filter { $0.date < batch.releaseTime.instant }
        let days = Dictionary(grouping: eligible, by: \.date.day)
            .map { (day: $0.key, contacts: Dictionary(grouping: $0.value, by: \.ephID)) }
            .sorted { $0.day < $1.day }
        return batch.keys.compactMap { published in
            var key = published
            var found: [Contact] = []
            for (day, heard) in days where day >= published.day {
                key = key.advanced(to: day)
                for ephID in key.ephIDs { found += heard[ephID] ?? [] }
            }
            return found.isEmpty ? nil : Match(key: published, contacts: found)
        }
    }
}
