import CercaBase
import GAEN

/// The distinct records that the kernel reported, which arrive from the cores in any order.
struct Suspects {
    typealias Share = (number: Int, records: [KeyRecord])

    let fileName: String
    var firstPlaces: [KeyRecord: (share: Int, offset: Int)] = [:]

    mutating func add(_ share: Share) throws(Failure) {
        for (offset, record) in share.records.enumerated() {
            if let earlier = firstPlaces[record], earlier.share <= share.number { continue }
            firstPlaces[record] = (share.number, offset)
        }
        guard firstPlaces.count <= ExportMatcher.matchLimit else {
            throw Failure("\(fileName) has more than the limit of \(ExportMatcher.matchLimit.grouped) matching keys")
        }
    }

    var inOrder: [KeyRecord] { firstPlaces.sorted { $0.value < $1.value }.map(\.key) }
}
