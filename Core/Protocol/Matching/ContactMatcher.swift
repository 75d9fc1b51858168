import CercaBase
import DP3T

/// Finds which contacts were with the people whose DP-3T keys are in a batch.
public struct ContactMatcher: Sendable {
    /// A published key and the contacts made with its owner.
    public struct Match: Hashable, Sendable {
        public let key: DayKey
        public let contacts: [Contact]
    }

    private struct Day {
        let day: UTCDay
        let contacts: [EphID: [Contact]]
        let filter: IdentifierFilter
    }

    /// A published key whose secret lies among other bytes. Only a key that matches is worth an allocation.
    struct Entry {
        let day: UTCDay
        let offset: Int

        func secret(in bytes: [UInt8]) -> ArraySlice<UInt8> { bytes[offset..<offset + DayKey.length] }
    }

    /// Few enough keys to stay in a core's cache from one day to the next.
    private static let keysPerShare = 1024

    /// In order.
    private let days: [Day]
    private let path: MatchPath
    let cores: Int

    public init(contacts: [Contact], path: MatchPath = .fastest, cores: Int = Cores.all) {
        self.path = path
        self.cores = cores
        days = Dictionary(grouping: contacts, by: \.date.day)
            .map { day, contacts in
                let heard = Dictionary(grouping: contacts, by: \.ephID)
                return Day(day: day, contacts: heard, filter: IdentifierFilter(identifiers: heard.keys.map(\.bytes)))
            }
            .sorted { $0.day < $1.day }
    }

    /// In the batch's order. A batch of more than a thousand keys is shared among the cores.
    public func matches(in batch: Batch) -> [Match] {
        let shares = (batch.keys.count + Self.keysPerShare - 1) / Self.keysPerShare
        let found = Cores.map(shares, on: cores) { share in
            let keys = batch.keys[(share * Self.keysPerShare)...].prefix(Self.keysPerShare)
            let entries = keys.enumerated().map { Entry(day: $1.day, offset: $0 * DayKey.length) }
            return matches(among: entries, in: keys.flatMap(\.bytes), before: batch.releaseTime.instant)
        }
        return Array(found.joined())
    }

    /// Walks through the days with all chains in step. Each key joins on its own day, so the oldest come first.
    func matches(among entries: [Entry], in bytes: [UInt8], before release: Instant) -> [Match] {
        let order = entries.indices.sorted { entries[$0].day.number < entries[$1].day.number }
        guard var today = order.first.map({ entries[$0].day }) else { return [] }
        var joined = 0
        var chains: [UInt8] = []
        chains.reserveCapacity(entries.count * DayKey.length)
        var found: [Int: [Contact]] = [:]
        for heard in days where heard.day >= today && heard.day.start < release {
            while true {
                while joined < order.count, entries[order[joined]].day.number == today.number {
                    chains += entries[order[joined]].secret(in: bytes)
                    joined += 1
                }
                if today == heard.day { break }
                path.advance(dayKeys: &chains)
                today = today.next
            }
            for place in heard.filter.suspects(amongDayKeys: chains, using: path) {
                let secret = chains[(place * DayKey.length)...].prefix(DayKey.length)
                let ephIDs = DayKey(day: today, bytes: secret)?.ephIDs ?? []
                // Once a key is public anyone can send its identifiers, so only contacts from before the release count.
                let contacts = ephIDs.flatMap { heard.contacts[$0] ?? [] }.filter { $0.date < release }
                if !contacts.isEmpty { found[order[place], default: []] += contacts }
            }
        }
        return found.sorted { $0.key < $1.key }.compactMap { index, contacts in
            DayKey(day: entries[index].day, bytes: entries[index].secret(in: bytes)).map {
                Match(key: $0, contacts: contacts)
            }
        }
    }
}
