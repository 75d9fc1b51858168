/// What became of a file's points: `read` is always `accepted + duplicate + rejected`.
package struct TrackReceipt: Hashable, Codable, Sendable {
    package enum Reason: String, Codable, CaseIterable, Sendable {
        case noTime, noFix, damaged, impossibleTime, sharingOff
    }

    package struct Rejection: Hashable, Codable, Sendable {
        package let reason: Reason
        package let count: Int
    }

    package let read: Int
    package let accepted: Int
    package let duplicate: Int
    package let rejected: Int
    package let rejections: [Rejection]

    package init(accepted: Int, duplicate: Int, rejected counts: [Reason: Int]) {
        self.accepted = accepted
        self.duplicate = duplicate
        rejections = Reason.allCases.map { Rejection(reason: $0, count: counts[$0] ?? 0) }.filter { $0.count > 0 }
        rejected = counts.values.reduce(0, +)
        read = accepted + duplicate + rejected
    }
}
