import CercaMatching
import ExposureKit

/// What matching DP-3T batches has found so far. Only one batch is in memory at a time.
struct BatchFindings {
    private let matcher: ContactMatcher
    private(set) var keysChecked = 0
    private(set) var keys: Set<DayKey> = []
    private(set) var contacts: Set<Contact> = []
    private(set) var newest: Instant?

    init(sightings: [Sighting], rules: ExposureRules) {
        matcher = ContactMatcher(contacts: rules.contacts(from: sightings.compactMap(\.handshake)))
    }

    mutating func add(_ file: BatchFile, checkedWith key: [VerifyingKey]?) throws(Failure) {
        let outcome = try file.outcome(with: matcher)
        if key != nil { try file.check(with: key, releasedAt: outcome.releaseTime).requireValid(file.path) }
        for match in outcome.matches {
            keys.insert(match.key)
            contacts.formUnion(match.contacts)
        }
        let release = outcome.releaseTime.instant
        keysChecked += outcome.keyCount
        newest = max(newest ?? release, release)
    }
}
