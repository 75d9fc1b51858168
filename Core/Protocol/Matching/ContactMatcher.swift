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

    /// The contacts that one of a batch's keys accounts for on one day.
    private struct Hit {
        let index: Int
        let day: UTCDay
        let contacts: [Contact]
    }

    /// Few enough keys to stay in a core's cache from one day to the next.
    private static let keysPerShare = 512

    /// In order.
    private let days: [Day]
    private let path: MatchPath
    var cores: Int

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

    /// In the batch's order. A batch of more than a few hundred keys is shared among the cores.
    public func matches(in batch: Batch) -> [Match] {
        let keys = batch.keys
        let shares = (keys.count + Self.keysPerShare - 1) / Self.keysPerShare
        let hits = Cores.gather(shares, on: cores) { share in
            let first = share * Self.keysPerShare
            return self.hits(among: keys[first...].prefix(Self.keysPerShare), before: batch.releaseTime.instant)
        }
        return Dictionary(grouping: hits, by: \.index).sorted { $0.key < $1.key }.map { index, hits in
            Match(key: keys[index], contacts: hits.sorted { $0.day < $1.day }.flatMap(\.contacts))
        }
    }

    /// Walks through the days with all chains in step. Each key joins on its own day, so the oldest come first.
    private func hits(among keys: ArraySlice<DayKey>, before release: Instant) -> [Hit] {
        let order = keys.indices.map { (index: $0, day: keys[$0].day) }.sorted { $0.day < $1.day }
        guard var today = order.first?.day else { return [] }
        var waiting = order[...]
        var chains: [UInt8] = []
        var hits: [Hit] = []
        for heard in days where heard.day >= today && heard.day.start < release {
            while true {
                while let next = waiting.first, next.day == today { chains += keys[waiting.removeFirst().index].bytes }
                if today == heard.day { break }
                path.advance(dayKeys: &chains)
                today = today.next
            }
            for place in heard.filter.suspects(amongDayKeys: chains, using: path) {
                let secret = chains[(place * DayKey.length)...].prefix(DayKey.length)
                let ephIDs = DayKey(day: today, bytes: secret)?.ephIDs ?? []
                // Once a key is public anyone can send its identifiers, so only contacts from before the release count.
                let contacts = ephIDs.flatMap { heard.contacts[$0] ?? [] }.filter { $0.date < release }
                if !contacts.isEmpty { hits.append(Hit(index: order[place].index, day: today, contacts: contacts)) }
            }
        }
        return hits
    }
}
