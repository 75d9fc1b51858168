import CercaBase
import CercaCommands
import CercaStorage

/// The sharing switch, and the points that it lets in.
struct PositionsFeature: Feature {
    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func removeExpired(in transaction: Transaction) throws {
        let oldest = tracking.now - tracking.retention
        try transaction.execute("DELETE FROM points WHERE received_at <= \(oldest)")
    }
}
