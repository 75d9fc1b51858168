import CercaCryptography
import DP3T

/// An authority's signed word that a batch is lost for good, so that a device may go on to the next.
package struct LostBatchNotice: Codable {
    /// Added to the batch's path where only files can be served.
    package static let suffix = ".gone"

    private let lostBatch: Int64

    package static func text(for release: ReleaseTime, signedWith key: SigningKey) throws -> String {
        try JWT.sign(LostBatchNotice(lostBatch: release.milliseconds), with: key)
    }

    package static func isValid(_ text: String, for release: ReleaseTime, keys: [VerifyingKey]) -> Bool {
        keys.contains { (try? JWT(text).claims(Self.self, verifiedBy: $0))?.lostBatch == release.milliseconds }
    }
}

extension ResponseSignature {
    /// Added to a batch's path for a file that holds its header, since a static server cannot send that.
    package static let suffix = ".sig"
}
